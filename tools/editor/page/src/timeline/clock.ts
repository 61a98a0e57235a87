import { effect } from "@preact/signals";
import type { Show } from "../show";

/** After a stall, time goes on from where it was. */
const longestStep = 0.1;

/** While a show is playing, calls `advance` for each of the browser's frames, one at a time. */
export function runClock(show: Show, advance: (seconds: number) => Promise<void> | void): void {
  effect(() => {
    if (!show.playing.value) return;
    let running = true;
    const loop = async (): Promise<void> => {
      for (let last = await new Promise(requestAnimationFrame); running; ) {
        const now = await new Promise(requestAnimationFrame);
        if (running) await advance(Math.min((now - last) / 1000, longestStep) * show.speed.peek());
        last = now;
      }
    };
    loop();
    return () => {
      running = false;
    };
  });
}
