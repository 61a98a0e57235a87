import { useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useKeys } from "../hooks";
import { secondsText } from "../numbers";
import type { Show } from "../show";

const icons = {
  Play: "M4 2l10 6-10 6z",
  Pause: "M3 2h4v12H3zM9 2h4v12H9z",
  "Step back": "M3 3h2v10H3zM13 3v10L6 8z",
  Step: "M11 3h2v10h-2zM3 3v10l7-5z",
};

function IconButton(props: { name: keyof typeof icons; onClick(): void }): JSX.Element {
  return (
    <button type="button" class="icon" onClick={props.onClick}>
      <svg viewBox="0 0 16 16">
        <title>{props.name}</title>
        <path d={icons[props.name]} />
      </svg>
    </button>
  );
}

export function Transport(props: { show: Show; children?: ComponentChildren }): JSX.Element {
  const { show } = props;
  const time = useComputed(() => secondsText(show.frame.value.time));
  const toggle = (): void => {
    show.playing.value = !show.playing.value;
  };
  useKeys({ " ": toggle, ArrowLeft: () => show.nudge(-1), ArrowRight: () => show.nudge(1) });
  return (
    <div class="transport">
      <output aria-label="Time" aria-live="off">
        {time}
      </output>
      <div class="joined">
        <IconButton name="Step back" onClick={() => show.nudge(-1)} />
        <IconButton name={show.playing.value ? "Pause" : "Play"} onClick={toggle} />
        <IconButton name="Step" onClick={() => show.nudge(1)} />
      </div>
      <select
        aria-label="Speed"
        value={show.speed.value}
        onChange={(event) => {
          show.speed.value = Number(event.currentTarget.value);
        }}
      >
        {[0.1, 0.25, 0.5, 1, 2].map((speed) => (
          <option key={speed} value={speed}>
            {speed}× speed
          </option>
        ))}
      </select>
      {props.children}
    </div>
  );
}
