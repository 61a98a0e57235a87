import { rounded, roundStep } from "../numbers";
import type { Mark } from "../protocol";
import { type Span, spansOf } from "./spans";
import type { Sample } from "./tape";

/** A lane's own strip of the canvas, with its top at 0. */
export interface Strip {
  context: CanvasRenderingContext2D;
  height: number;
  range: [from: number, to: number];
  samples: Sample[];
  marks: Mark[];
  x(time: number): number;
  /** The value of one of the stylesheet's colours. */
  colour(name: string): string;
}

export interface Lane {
  title: string;
  height: number;
  /** The kinds of mark that it shows. */
  kinds?: Mark["kind"][];
  paint(strip: Strip): void;
}

const hues = new Map<string, number>();

/** The same for a name wherever it shows, far from those of the names met just before it. */
export function tint(name: string): string {
  const goldenAngle = 137.5;
  if (!hues.has(name)) hues.set(name, (210 + hues.size * goldenAngle) % 360);
  return `hsl(${hues.get(name)} 62% 56% / 0.42)`;
}

/** Writes `text` from `left`, if it ends before `right`. Returns whether it did. */
function label(strip: Strip, text: string, left: number, right: number, y: number): boolean {
  const start = Math.max(left, 0) + 4;
  if (start + strip.context.measureText(text).width + 2 > right) return false;
  strip.context.fillStyle = strip.colour("ink");
  strip.context.fillText(text, start, y + 0.5);
  return true;
}

function paintRuler({ context, range: [from, to], x, colour, height }: Strip): void {
  const step = roundStep((70 * (to - from)) / (x(to) - x(from)));
  context.fillStyle = colour("faint");
  for (let tick = Math.ceil(from / step); tick * step <= to; tick++) {
    context.fillRect(x(tick * step), height - 8, 1, 6);
    context.fillText(`${rounded(tick * step, 4)} s`, x(tick * step) + 4, height / 2);
  }
}

function paintBar({ context, x }: Strip, span: Span, height: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  const width = Math.max(x(span.to) - x(span.from) - 1, 1);
  context.roundRect(x(span.from), span.row * height + 1, width, height - 2, 3);
  context.fill();
}

function paintStates(strip: Strip, graph: number): void {
  for (const span of spansOf(strip.samples, ({ states }) => states.slice(graph, graph + 1))) {
    paintBar(strip, span, strip.height, tint(span.name));
    const names = [span.name, span.name.slice(span.name.lastIndexOf("/") + 1)];
    names.some((name) =>
      label(strip, name, strip.x(span.from), strip.x(span.to), strip.height / 2),
    );
  }
}

/** Windows are short, so each one's name runs on until the next in its row. */
function paintWindows(strip: Strip): void {
  const spans = spansOf(strip.samples, ({ windows }) => windows);
  const height = strip.height / spans.reduce((most, span) => Math.max(most, span.row + 1), 2);
  spans.forEach((span, i) => {
    paintBar(strip, span, height, strip.colour("window"));
    const until = spans.find((next, k) => k > i && next.row === span.row)?.from ?? strip.range[1];
    const y = (span.row + 0.5) * height;
    if (height >= 12) label(strip, span.name, strip.x(span.from), strip.x(until), y);
  });
}

/** Each clip's weight as a band, stacked on those before it. */
function paintWeights(strip: Strip): void {
  const { context, samples, x, height } = strip;
  const total = (sample: Sample): number => [...sample.weights.values()].reduce((a, b) => a + b, 0);
  const scale = (height - 2) / samples.reduce((most, each) => Math.max(most, total(each)), 1);
  const floors = samples.map(() => height - 1);
  for (const name of new Set(samples.flatMap((sample) => [...sample.weights.keys()]))) {
    const band = samples.map(({ time, weights }, i) => {
      const floor = floors[i] ?? 0;
      floors[i] = floor - (weights.get(name) ?? 0) * scale;
      return { time, floor, ceiling: floors[i] };
    });
    context.beginPath();
    for (const { time, ceiling } of band) context.lineTo(x(time), ceiling);
    for (const { time, floor } of [...band].reverse()) context.lineTo(x(time), floor);
    context.fillStyle = tint(name);
    context.fill();
    const isThick = (sample: Sample): boolean => (sample.weights.get(name) ?? 0) * scale >= 14;
    for (const { from, to } of spansOf(samples, (sample) => (isThick(sample) ? [name] : []))) {
      const middle = band.find(({ time }) => time >= (from + to) / 2);
      const left = Math.max(x(from), (x(from) + x(to) - context.measureText(name).width) / 2 - 4);
      if (middle) label(strip, name, left, x(to), (middle.floor + middle.ceiling) / 2);
    }
  }
}

const glyphs: Record<Mark["kind"], string> = {
  event: "◆",
  report: "!",
  command: "▸",
  held: "✓",
  failed: "✗",
};

function paintMarks(strip: Strip): void {
  const { context, marks, x, height } = strip;
  // Of the marks at one spot, a failure shows, or else the last.
  const spots = new Map<number, Mark>();
  for (const mark of marks) {
    const spot = Math.round(x(mark.time) / 6);
    if (spots.get(spot)?.kind !== "failed") spots.set(spot, mark);
  }
  [...spots.values()].forEach((mark, i, shown) => {
    context.fillStyle = strip.colour(mark.kind);
    context.fillText(glyphs[mark.kind], Math.max(x(mark.time) - 4, 0), height / 2);
    const right = x(shown[i + 1]?.time ?? strip.range[1]) - 5;
    if (mark.kind !== "held")
      label(strip, mark.text, Math.max(x(mark.time), 4) + 4, right, height / 2);
  });
}

export function lanesFor(graphs: string[], hasExpectations: boolean): Lane[] {
  const states = graphs.slice(0, 4).map((title, graph) => ({
    title,
    height: 20,
    paint: (strip: Strip) => paintStates(strip, graph),
  }));
  const checks: Lane = {
    title: "expect",
    height: 17,
    kinds: ["held", "failed"],
    paint: paintMarks,
  };
  return [
    { title: "", height: 18, paint: paintRuler },
    ...states,
    { title: "weights", height: 36, paint: paintWeights },
    { title: "windows", height: 28, paint: paintWindows },
    { title: "events", height: 17, kinds: ["event", "report"], paint: paintMarks },
    { title: "inputs", height: 17, kinds: ["command"], paint: paintMarks },
    ...(hasExpectations ? [checks] : []),
  ];
}
