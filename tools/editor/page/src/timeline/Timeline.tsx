import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { follow, fractionIn } from "../drag";
import { useSize } from "../hooks";
import { clamp, percent, secondsText } from "../numbers";
import type { Show } from "../show";
import { type Lane, lanesFor } from "./lanes";
import { marksIn, paintLanes } from "./paint";

interface Props {
  show: Show;
  /** The seconds that it spans at first. */
  span: number;
  hasExpectations: boolean;
}

function laneAt(lanes: Lane[], y: number): Lane | undefined {
  let bottom = 0;
  return lanes.find((lane) => {
    bottom += lane.height;
    return y < bottom;
  });
}

/** Lanes of what has happened. Dragging scrubs, and the wheel zooms. */
export function Timeline({ show, span: firstSpan, hasExpectations }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const lanes = useComputed(() => lanesFor(show.scene.value.outline.graphs, hasExpectations));
  const span = useSignal(firstSpan);
  const start = useSignal(0);
  const tip = useSignal("");
  const time = useComputed(() => show.frame.value.time);
  const cursor = useComputed(() => `left: ${percent((time.value - start.value) / span.value)}`);

  useSignalEffect(() => {
    const earliest = Math.max(time.value - 0.98 * span.value, 0);
    start.value = clamp(start.peek(), earliest, Math.max(time.value - 0.02 * span.value, 0));
  });
  useSignalEffect(() => {
    if (!canvas.current) return;
    const range: [number, number] = [start.value, start.value + span.value];
    paintLanes(canvas.current, size.value.width, lanes.value, show.tape, range);
  });

  const timeAt = (event: MouseEvent): number =>
    start.value + fractionIn(canvas.current, event)[0] * span.value;
  const scrub = (event: MouseEvent): void => {
    show.playing.value = false;
    show.seek(clamp(timeAt(event), show.tape.start, show.tape.end));
  };
  const onPress = (event: PointerEvent): void => {
    scrub(event);
    follow(event, { move: scrub });
  };
  const onHover = (event: PointerEvent): void => {
    const lane = laneAt(lanes.value, event.offsetY);
    const near = (8 * span.value) / size.value.width;
    const marks = lane ? marksIn(show.tape, lane, timeAt(event) - near, timeAt(event) + near) : [];
    tip.value = marks.map((mark) => `${secondsText(mark.time)}  ${mark.text}`).join("\n");
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const widest = Math.max(firstSpan, show.tape.end - show.tape.start);
    const next = clamp(span.value * Math.exp(event.deltaY / 400), 0.1, widest);
    start.value = time.value - ((time.value - start.value) * next) / span.value;
    span.value = next;
  };

  return (
    <div class="timeline">
      <ul>
        {lanes.value.map(({ title, height }) => (
          <li key={title} style={{ height }}>
            {title}
          </li>
        ))}
      </ul>
      <div class="lanes">
        <canvas
          ref={canvas}
          aria-label="Timeline"
          title={tip}
          onPointerDown={onPress}
          onPointerMove={onHover}
          onWheel={onWheel}
        />
        <i class="cursor" style={cursor} />
      </div>
    </div>
  );
}
