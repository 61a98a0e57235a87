import type { ComponentChildren, JSX } from "preact";
import { follow } from "../drag";

interface Props {
  class: string;
  label: string;
  style: JSX.CSSProperties;
  /** While it is dragged, and once more when it is let go. */
  drag(event: PointerEvent, isLetGo: boolean): void;
  /** By an arrow key: -1, 0 or 1 to the right, and upward. */
  nudge(right: number, up: number): void;
  children?: ComponentChildren;
}

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Something to move with the pointer or the arrow keys. */
export function Handle({ class: role, label, style, drag, nudge, children }: Props): JSX.Element {
  const onPress = (press: PointerEvent): void =>
    follow(press, {
      move: (event) => drag(event, false),
      end: (event, moved) => moved && drag(event, true),
    });
  const onKey = (event: KeyboardEvent): void => {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.stopPropagation();
    event.preventDefault();
    nudge(...arrow);
  };
  return (
    <button
      type="button"
      class={`handle ${role}`}
      aria-label={label}
      title={label}
      style={style}
      onPointerDown={onPress}
      onKeyDown={onKey}
    >
      {children}
    </button>
  );
}
