import { computed, signal } from "@preact/signals";
import { clamp } from "../numbers";
import type { Mark, Model, Recording } from "../protocol";
import { type Show, startsPlaying } from "../show";
import { runClock } from "../timeline/clock";
import { indexAt, Tape } from "../timeline/tape";

function item<T>(list: T[], index: number): T {
  const found = list[index];
  if (found === undefined) throw new RangeError("the recording is damaged");
  return found;
}

/** Plays a recording. It opens at the first failure, if there is one. */
export class Reel implements Show {
  private readonly index = signal(0);
  /** Runs on between frames. */
  private time = 0;
  readonly frame = computed(() => item(this.recording.frames, this.index.value));
  readonly scene = computed(() => item(this.recording.acts, this.frame.value.act).scene);
  readonly model = computed<Model>(() => {
    const acts = this.recording.acts.slice(0, this.frame.value.act + 1);
    return item(acts.flatMap((act) => act.model ?? []).reverse(), 0);
  });
  readonly tape = new Tape();
  readonly playing = signal(false);
  readonly speed = signal(1);

  constructor(readonly recording: Recording) {
    for (const frame of recording.frames) {
      this.tape.add(frame, item(recording.acts, frame.act).scene.outline);
    }
    this.tape.marks = [...recording.marks].sort((a, b) => a.time - b.time);
    const failure = recording.marks.find((mark) => mark.kind === "failed");
    if (failure) this.goTo(failure);
    this.playing.value = !failure && startsPlaying();
    runClock(this, (seconds) => this.advance(seconds));
  }

  seek(time: number): void {
    this.time = time;
    this.index.value = indexAt(this.recording.frames, time);
  }

  nudge(direction: 1 | -1): void {
    this.stopAt(this.index.value + direction);
  }

  goTo({ time, kind }: Mark): void {
    const { frames } = this.recording;
    const atFailure = frames.findIndex((frame) => frame.atFailure && frame.time === time);
    this.stopAt(kind === "failed" && atFailure >= 0 ? atFailure : indexAt(frames, time));
  }

  private stopAt(index: number): void {
    this.playing.value = false;
    this.index.value = clamp(index, 0, this.recording.frames.length - 1);
    this.time = this.frame.value.time;
  }

  private advance(seconds: number): void {
    this.seek(this.time >= this.tape.end ? 0 : this.time + seconds);
    if (this.time >= this.tape.end) this.playing.value = false;
  }
}
