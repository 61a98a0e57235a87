// The loader reports each place that names a state, and which state it took the name to mean. Edits
// rewrite those places, and then the loader's next report shows whether all still mean the same.

import type { Mention, Place, Project } from "../protocol";
import type { Draft } from "./draft";
import { keyOf, same } from "./places";

/** A mention of some state, or of a state inside it. */
export interface Use extends Mention {
  /** Which part of the written path is that state's own name. Negative if it starts further in. */
  part: number;
}

export function lineage(project: Project, state: number | null): number[] {
  const parent = project.scene.outline.states[state ?? -1]?.parent;
  return state === null || parent === undefined ? [] : [...lineage(project, parent), state];
}

/** Each use once, though a file may be included many times. */
export function usesOf(project: Project, written: Place[]): Use[] {
  const isWritten = (state: number): boolean =>
    written.some((place) => same(place, project.places.states[state] ?? { file: "", path: [] }));
  const uses = new Map<string, Use>();
  for (const mention of project.places.mentions) {
    const depth = lineage(project, mention.state).reverse().findIndex(isWritten);
    const part = mention.written.split("/").length - 1 - depth;
    if (depth >= 0) uses.set(keyOf(mention.place) + mention.written, { ...mention, part });
  }
  return [...uses.values()];
}

/** Changes the part of a written path that is the state's own name. */
export function rewrite(draft: Draft, use: Use, change: (name: string) => string): void {
  const old = draft.read(use.place);
  if (use.part < 0 || typeof old !== "string") return;
  const path = use.written
    .split("/")
    .map((part, i) => (i === use.part ? part.replace(/[^:]+$/, change) : part))
    .join("/");
  const inCondition = (whole: string, before: string, quote: string, name: string): string =>
    name === use.written ? before + quote + path + quote : whole;
  const isWhole = old === use.written;
  draft.set(use.place, isWhole ? path : old.replace(/(\bin\s*\(\s*)(['"])(.*?)\2/g, inCondition));
}

/** The state that each mention means, in an order that edits do not change. */
export function meanings(project: Project, nameOf: (state: number) => string): string {
  return JSON.stringify(project.places.mentions.map(({ state }) => nameOf(state)).sort());
}
