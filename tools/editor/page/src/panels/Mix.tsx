import type { JSX } from "preact";
import { percent } from "../numbers";
import type { Show } from "../show";
import { tint } from "../timeline/lanes";
import { weightsIn } from "../timeline/tape";

/** The clips that are playing, and their weights. */
export function Mix({ show }: { show: Show }): JSX.Element {
  const weights = [...weightsIn(show.frame.value, show.scene.value.outline)];
  return (
    <ul class="mix" aria-label="Mix">
      {weights
        .filter(([, weight]) => weight >= 0.005)
        .map(([name, weight]) => (
          <li key={name} style={{ "--tint": tint(name), "--weight": percent(weight) }}>
            {name} <span>{Math.round(100 * weight)}%</span>
          </li>
        ))}
    </ul>
  );
}
