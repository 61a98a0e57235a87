import { signal } from "@preact/signals";
import type { Mark } from "../protocol";
import type { Lane, Strip } from "./lanes";
import { indexAt, type Tape } from "./tape";

const darkness = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(darkness.matches);
darkness.addEventListener("change", () => {
  isDark.value = darkness.matches;
});

export function marksIn(tape: Tape, lane: Lane, from: number, to: number): Mark[] {
  return tape.marks.filter(
    (mark) => lane.kinds?.includes(mark.kind) && mark.time >= from && mark.time <= to,
  );
}

/** Inside an effect, it runs again when the tape or the theme changes. */
export function paintLanes(
  canvas: HTMLCanvasElement,
  width: number,
  lanes: Lane[],
  tape: Tape,
  range: Strip["range"],
): void {
  const context = canvas.getContext("2d");
  if (!context || width === 0) return;
  void [tape.version.value, isDark.value];
  const [from, to] = range;
  canvas.width = width * devicePixelRatio;
  canvas.height = lanes.reduce((sum, lane) => sum + lane.height, 0) * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  context.font = `11px ${style.fontFamily}`;
  context.textBaseline = "middle";

  const shared = {
    context,
    range,
    samples: tape.samples.slice(indexAt(tape.samples, from), indexAt(tape.samples, to) + 2),
    x: (time: number) => ((time - from) / (to - from)) * width,
    colour: (name: string) => style.getPropertyValue(`--${name}`),
  };
  for (const lane of lanes) {
    lane.paint({ ...shared, height: lane.height, marks: marksIn(tape, lane, from, to) });
    context.translate(0, lane.height);
    context.fillStyle = shared.colour("rule");
    context.fillRect(0, -0.5, width, 0.5);
  }
}
