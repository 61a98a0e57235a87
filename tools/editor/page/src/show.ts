import type { ReadonlySignal, Signal } from "@preact/signals";
import { secondsText } from "./numbers";
import type { Frame, Model, Outline, Plan, Scene } from "./protocol";
import type { Tape } from "./timeline/tape";

/** What the views draw and the transport moves: a replay, or the editor's live character. */
export interface Show {
  readonly scene: ReadonlySignal<Scene>;
  readonly model: ReadonlySignal<Model>;
  readonly frame: ReadonlySignal<Frame>;
  readonly tape: Tape;
  readonly playing: Signal<boolean>;
  readonly speed: Signal<number>;
  seek(time: number): void;
  /** Pauses, and goes one frame on or back. */
  nudge(direction: 1 | -1): void;
}

export function stateName(outline: Outline, state: number | null): string {
  return state === null ? "back" : (outline.states[state]?.localName ?? "");
}

export function arrivalText(plan: Plan): string {
  return plan.eta === null ? plan.status : `ETA ${plan.exact ? "" : "≈"}${secondsText(plan.eta)}`;
}

export function startsPlaying(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
