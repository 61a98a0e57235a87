import type { Sample } from "./tape";

export interface Span {
  name: string;
  from: number;
  to: number;
  /** The first row that was free when it began. */
  row: number;
}

/** The stretches of time over which each name is among a sample's. */
export function spansOf(samples: Sample[], namesIn: (sample: Sample) => string[]): Span[] {
  const spans: Span[] = [];
  let open: Span[] = [];
  for (const sample of samples) {
    const names = namesIn(sample);
    for (const span of open) span.to = sample.time;
    open = open.filter((span) => names.includes(span.name));
    for (const name of names) {
      if (open.some((span) => span.name === name)) continue;
      let row = 0;
      while (open.some((span) => span.row === row)) row++;
      const span = { name, from: sample.time, to: sample.time, row };
      open.push(span);
      spans.push(span);
    }
  }
  return spans;
}
