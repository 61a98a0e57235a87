import { signal } from "@preact/signals";
import type { Frame, Hop, Machine, Mark, Outline } from "../protocol";
import { stateName } from "../show";

/** What the timeline keeps of a frame. It goes by names, which outlast an edit. */
export interface Sample {
  time: number;
  /** The current one of each graph. */
  states: string[];
  weights: Map<string, number>;
  /** The targets of the exits whose windows are open, or were taken and are still blending. */
  windows: string[];
}

/** The index of the last item at or before `time`, or 0. */
export function indexAt(items: { time: number }[], time: number): number {
  let [low, high] = [0, items.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.time ?? 0) <= time) low = middle;
    else high = middle;
  }
  return low;
}

/** Each clip's weight, summed over its plays. */
export function weightsIn(frame: Frame, outline: Outline): Map<string, number> {
  const weights = new Map<string, number>();
  for (const { clip, weight } of frame.plays) {
    const name = outline.clips[clip]?.name ?? "";
    weights.set(name, (weights.get(name) ?? 0) + weight);
  }
  return weights;
}

function isBlending({ current, activations }: Machine, { from, to }: Hop): boolean {
  return current === to && activations.some(({ state }) => state === from);
}

/** The past that a timeline shows. */
export class Tape {
  samples: Sample[] = [];
  marks: Mark[] = [];
  private lastExits: Hop[] = [];
  /** Read it to hear of changes. */
  readonly version = signal(0);

  constructor(private readonly capacity = Infinity) {}

  get start(): number {
    return this.samples[0]?.time ?? 0;
  }

  get end(): number {
    return this.samples.at(-1)?.time ?? 0;
  }

  add(frame: Frame, outline: Outline, marks: Mark[] = []): void {
    const windowed = frame.machines
      .flatMap(({ exits }) => exits)
      .filter((exit) => exit.isOpen !== undefined && exit.from !== exit.to);
    const taken = this.lastExits.filter((exit) =>
      frame.machines.some((each) => isBlending(each, exit)),
    );
    const open = windowed.filter((exit) => exit.isOpen);
    this.lastExits = [...taken, ...windowed];
    this.samples.push({
      time: frame.time,
      states: frame.machines.map(({ current }) => stateName(outline, current)),
      weights: weightsIn(frame, outline),
      windows: [...open, ...taken].map((exit) => `→ ${stateName(outline, exit.to)}`),
    });
    for (const mark of marks) this.marks.push(mark);
    if (this.samples.length > this.capacity) this.samples.shift();
    while ((this.marks[0]?.time ?? Infinity) < this.start) this.marks.shift();
    this.version.value++;
  }

  note(mark: Mark): void {
    this.marks.push(mark);
    this.version.value++;
  }

  cutAfter(time: number): void {
    if (this.end <= time) return;
    this.samples = this.samples.filter((sample) => sample.time <= time);
    this.marks = this.marks.filter((mark) => mark.time <= time);
  }
}
