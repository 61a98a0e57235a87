import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { secondsText } from "../numbers";
import type { Frame, Plan } from "../protocol";
import { arrivalText } from "../show";
import type { Box, Drawing } from "./drawing";

interface Props {
  drawing: Drawing;
  frame: ReadonlySignal<Frame>;
  /** A route that has not been requested, to show in place of those that have. */
  preview?: ReadonlySignal<Plan | null> | undefined;
}

/** When each box on a route is entered, and when the route arrives. */
function routeTimes(drawing: Drawing, plans: Plan[]): Map<Box, string> {
  const times = new Map<Box, string>();
  for (const plan of plans) {
    for (const hop of [...plan.hops].reverse()) {
      const box = drawing.boxOf(hop.to);
      if (box && hop.starts !== null) times.set(box, secondsText(hop.starts));
    }
    const target = drawing.boxOf(plan.target);
    if (target) times.set(target, arrivalText(plan));
  }
  return times;
}

/** Lights the current states and the planned routes, and lays phases and times over them. */
export function Progress({ drawing, frame, preview }: Props): JSX.Element {
  const { machines } = frame.value;
  const plans = preview?.value ? [preview.value] : machines.flatMap((each) => each.plan ?? []);
  useLayoutEffect(() => {
    const hops = plans.flatMap((plan) => plan.hops);
    const active = machines.flatMap((each) => each.activations.map(({ state }) => state));
    drawing.mark("current", drawing.ofStates(machines.map((each) => each.current)));
    drawing.mark("active", drawing.ofStates(active));
    drawing.mark("on-route", [
      ...drawing.ofHops(hops),
      ...drawing.ofStates(hops.map((hop) => hop.to)),
    ]);
  });
  return (
    <>
      {machines.map(({ current, phase }) => {
        const box = drawing.boxOf(current);
        if (!box) return null;
        const style = { left: box.x + 7, top: box.y + box.height - 5, width: box.width - 14 };
        return <i key={box.state} class="phase" style={{ ...style, scale: `${phase} 1` }} />;
      })}
      {[...routeTimes(drawing, plans)].map(([{ state, time }, text]) => (
        <b
          key={state}
          class="eta"
          style={{ left: time.x, top: time.y, translate: time.hangsLeft ? "-100%" : "none" }}
        >
          {text}
        </b>
      ))}
    </>
  );
}
