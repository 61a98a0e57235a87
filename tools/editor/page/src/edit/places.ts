import type { Path, Place } from "../protocol";

export function below({ file, path }: Place, ...more: Path): Place {
  return { file, path: [...path, ...more] };
}

export function above({ file, path }: Place, steps = 1): Place {
  return { file, path: path.slice(0, -steps) };
}

/** Whether `inner` is `outer`, or lies inside it. */
export function holds(outer: Place, inner: Place): boolean {
  return outer.file === inner.file && outer.path.every((step, i) => step === inner.path[i]);
}

export function same(a: Place, b: Place): boolean {
  return a.path.length === b.path.length && holds(a, b);
}

export function keyOf(place: Place): string {
  return JSON.stringify([place.file, place.path]);
}

/** The index of the deepest of `places` that holds `inner`. A whole file does not count. */
export function innermost(places: Place[], inner: Place): number | null {
  let best: number | null = null;
  places.forEach((place, i) => {
    const depth = places[best ?? -1]?.path.length ?? 0;
    if (place.path.length > depth && holds(place, inner)) best = i;
  });
  return best;
}
