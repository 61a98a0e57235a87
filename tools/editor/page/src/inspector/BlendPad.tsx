import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { follow, fractionIn } from "../drag";
import type { Editor } from "../edit/editor";
import { isObject } from "../edit/json";
import { below } from "../edit/places";
import { percent, rounded } from "../numbers";
import type { Place } from "../protocol";
import { weightsIn } from "../timeline/tape";
import { Axis, type BlendPoint, labelSides, listOf, positionOf } from "./blend_space";
import { Handle } from "./Handle";

/** Where the variables stand, and a halo for each point's weight. */
function Live({
  editor,
  axes,
  points,
}: {
  editor: Editor;
  axes: Axis[];
  points: BlendPoint[];
}): JSX.Element {
  const frame = editor.session.frame.value;
  const { outline } = editor.project.scene;
  const weights = weightsIn(frame, outline);
  const at = axes.map(({ variable }) =>
    Number(frame.values[outline.variables.findIndex(({ name }) => name === variable)]),
  );
  return (
    <>
      {points.map((point) => (
        <i
          key={point.name}
          class="halo"
          style={{
            ...positionOf(axes, point.at),
            scale: percent(Math.sqrt(weights.get(point.name) ?? 0)),
          }}
        />
      ))}
      <i class="input" style={positionOf(axes, at)} />
    </>
  );
}

/** Dragging a point moves it. Dragging anywhere else sets the variables. */
export function BlendPad({ editor, place }: { editor: Editor; place: Place }): JSX.Element | null {
  const pad = useRef<HTMLDivElement>(null);
  const dragged = useSignal<{ index: number; at: number[] } | null>(null);
  const draft = editor.draft.value;
  const written = listOf(draft.read(below(place, "points"))).map((point, i) => {
    const { play, at } = isObject(point) ? point : { play: null, at: [] };
    return { name: typeof play === "string" ? play : `point ${i + 1}`, at: listOf(at).map(Number) };
  });
  const axes = listOf(draft.read(below(place, "param"))).map(
    (variable, i) =>
      new Axis(
        String(variable),
        written.map(({ at }) => at[i] ?? 0),
      ),
  );
  if (written.length === 0 || axes.length === 0) return null;
  const points = written.map((point, i) =>
    dragged.value?.index === i ? { ...point, at: dragged.value.at } : point,
  );

  const sides = labelSides(axes, points);

  const valuesAt = (event: MouseEvent): number[] => {
    const [across, down] = fractionIn(pad.current, event);
    return axes.map((axis, i) => axis.value(i === 0 ? across : 1 - down));
  };
  const move = async (index: number, at: number[], isDone: boolean): Promise<void> => {
    const moved = { index, at: at.map((value) => rounded(value, 6)) };
    dragged.value = moved;
    if (!isDone) return;
    await editor.set(
      below(place, "points", index, "at"),
      axes.length === 1 ? moved.at[0] : moved.at,
    );
    if (dragged.value === moved) dragged.value = null;
  };
  const steer = (event: PointerEvent): void => {
    for (const [i, value] of valuesAt(event).entries())
      editor.session.play("set", { name: axes[i]?.variable ?? "", value });
  };
  const onPress = (event: PointerEvent): void => {
    steer(event);
    follow(event, { move: steer });
  };
  return (
    <div
      ref={pad}
      class={axes.length === 1 ? "blend-pad line" : "blend-pad"}
      onPointerDown={onPress}
    >
      {axes.map(({ variable }, i) => (
        <small key={variable} class={i === 0 ? "across" : "up"}>
          {i === 0 ? `${variable} →` : `↑ ${variable}`}
        </small>
      ))}
      <Live editor={editor} axes={axes} points={points} />
      {points.map(({ name, at }, index) => (
        <Handle
          key={`${index} ${name}`}
          class={`point ${sides[index]}`}
          label={`Point ${name}`}
          style={positionOf(axes, at)}
          drag={(event, isLetGo) => move(index, valuesAt(event), isLetGo)}
          nudge={(...arrow) =>
            move(
              index,
              axes.map((axis, i) => (at[i] ?? 0) + axis.step * (arrow[i] ?? 0)),
              true,
            )
          }
        >
          <small>{dragged.value?.index === index ? at.join(", ") : name}</small>
        </Handle>
      ))}
    </div>
  );
}
