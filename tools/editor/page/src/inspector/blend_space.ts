import type { JSX } from "preact";
import { isObject, type Json } from "../edit/json";
import { below } from "../edit/places";
import { clamp, percent, rounded, roundStep } from "../numbers";
import type { Place } from "../protocol";

export interface BlendPoint {
  name: string;
  at: number[];
}

/** One of a blend space's variables, and the values of it that the pad spans. */
export class Axis {
  private readonly least: number;
  private readonly size: number;
  readonly step: number;

  constructor(
    readonly variable: string,
    values: number[],
  ) {
    const spread = Math.max(...values) - Math.min(...values) || 1;
    this.least = Math.min(...values) - 0.22 * spread;
    this.size = 1.44 * spread;
    this.step = roundStep(spread / 100);
  }

  fraction(value: number): number {
    return clamp((value - this.least) / this.size, 0, 1);
  }

  value(fraction: number): number {
    return rounded(Math.round((this.least + fraction * this.size) / this.step) * this.step, 6);
  }
}

export function listOf(value: Json | undefined): Json[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

export function positionOf(axes: Axis[], at: number[]): JSX.CSSProperties {
  const [across, up] = axes.map((axis, i) => axis.fraction(at[i] ?? 0));
  return { left: percent(across ?? 0), top: percent(1 - (up ?? 0.5)) };
}

/** The blends with a `param`, in a state and at any depth in its controllers. */
export function blendSpacesIn(value: Json | undefined, place: Place): Place[] {
  if (Array.isArray(value)) return value.flatMap((item, i) => blendSpacesIn(item, below(place, i)));
  if (!isObject(value)) return [];
  const inner = Object.entries(value).flatMap(([key, item]) =>
    key === "states" ? [] : blendSpacesIn(item, below(place, key)),
  );
  return "param" in value && "points" in value ? [place, ...inner] : inner;
}

/** For each point, where its name goes to be clear of the others, by the pad's size in pixels. */
export function labelSides(axes: Axis[], points: BlendPoint[]): string[] {
  const [width, height, letter] = [284, 240, 5.5];
  const dots = points.map(({ at }) => ({
    x: width * (axes[0]?.fraction(at[0] ?? 0) ?? 0),
    y: -height * (axes[1]?.fraction(at[1] ?? 0) ?? 0),
    size: 11,
  }));
  const taken = [...dots];
  return dots.map(({ x, y }, i) => {
    const size = letter * (points[i]?.name.length ?? 0);
    const spots = {
      below: { x, y: y + 13, size },
      above: { x, y: y - 13, size },
      left: { x: x - 9 - size / 2, y, size },
      right: { x: x + 9 + size / 2, y, size },
    };
    const free = Object.entries(spots).find(([, spot]) =>
      taken.every(
        (other) =>
          Math.abs(other.y - spot.y) >= 12 ||
          Math.abs(other.x - spot.x) > (other.size + size) / 2 + 2,
      ),
    );
    if (free) taken.push(free[1]);
    return free?.[0] ?? "crowded";
  });
}
