import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { TextInput } from "../inspector/TextInput";
import { rounded, roundStep } from "../numbers";
import type { Value, Variable } from "../protocol";
import type { Session } from "./session";

interface Props {
  session: Session;
  variable: Variable;
  index: number;
}

/** A slider's ends, which widen to take in any value that the variable is given. */
function useReach(value: number): number {
  const reach = useSignal(1);
  if (Math.abs(value) > reach.peek()) reach.value = roundStep(Math.abs(value));
  return reach.value;
}

function Slider(props: { name: string; value: number; set(value: number): void }): JSX.Element {
  const { name, value, set } = props;
  const reach = useReach(value);
  return (
    <>
      <input
        type="range"
        aria-label={`${name} slider`}
        min={-reach}
        max={reach}
        step={reach / 50}
        value={value}
        onInput={(event) => set(event.currentTarget.valueAsNumber)}
      />
      <TextInput
        label={name}
        type="number"
        value={String(rounded(value, 4))}
        commit={(text) => text === "" || set(Number(text))}
      />
    </>
  );
}

function Control({ session, variable: { name, type }, index }: Props): JSX.Element {
  const value = useComputed(() => session.frame.value.values[index]).value;
  const set = (next: Value): void => void session.play("set", { name, value: next });
  if (type === "trigger") {
    return (
      <button
        type="button"
        class={value ? "trigger set" : "trigger"}
        onClick={() => session.play("trigger", { name })}
      >
        {name}
      </button>
    );
  }
  return (
    <p class="field">
      <span>{name}</span>
      {type === "boolean" && (
        <input type="checkbox" aria-label={name} checked={!!value} onChange={() => set(!value)} />
      )}
      {type === "number" && <Slider name={name} value={Number(value)} set={set} />}
      {type === "text" && (
        <TextInput
          label={name}
          value={String(value)}
          choices={session.scene.value.outline.texts}
          commit={set}
        />
      )}
    </p>
  );
}

export function Variables({ session }: { session: Session }): JSX.Element | null {
  const { variables } = session.scene.value.outline;
  if (variables.length === 0) return null;
  const controls = (ofTriggers: boolean): (JSX.Element | false)[] =>
    variables.map(
      (variable, index) =>
        (variable.type === "trigger") === ofTriggers && (
          <Control key={`${index} ${variable.name}`} {...{ session, variable, index }} />
        ),
    );
  return (
    <section class="panel" aria-label="Variables">
      <h2>Variables</h2>
      {controls(false)}
      <div class="row">{controls(true)}</div>
    </section>
  );
}
