import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  type?: "number";
  placeholder?: string | undefined;
  choices?: string[] | undefined;
  /** On Enter, on leaving the field, or on picking a choice. */
  commit(text: string): unknown;
}

/** It keeps what is being typed, whatever happens to `value` meanwhile. */
export function TextInput({
  label,
  value,
  type,
  placeholder,
  choices,
  commit,
}: Props): JSX.Element {
  const typed = useSignal<string | null>(null);
  const list = useId();
  const onChange = async (event: JSX.TargetedEvent<HTMLInputElement>): Promise<void> => {
    const text = event.currentTarget.value;
    await commit(text);
    if (typed.value === text) typed.value = null;
  };
  return (
    <>
      <input
        type={type ?? "text"}
        step="any"
        aria-label={label}
        spellcheck={false}
        placeholder={(choices && value) || placeholder}
        list={choices && list}
        value={typed.value ?? value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
        }}
        onChange={onChange}
        onFocus={() => {
          // A browser offers only the choices that match what the field holds.
          if (choices) typed.value = "";
        }}
        onBlur={() => {
          if (typed.value === "") typed.value = null;
        }}
      />
      {choices && (
        <datalist id={list}>
          {choices.map((choice) => (
            <option key={choice} value={choice} />
          ))}
        </datalist>
      )}
    </>
  );
}
