// The edits that add, move or remove states and transitions.

import { Refusal } from "../live/connection";
import type { Place, Project, State } from "../protocol";
import { Draft } from "./draft";
import type { JsonObject } from "./json";
import { lineage, meanings, rewrite, type Use, usesOf } from "./mentions";
import { above, below, holds, keyOf, same } from "./places";

export interface Restructuring {
  draft: Draft;
  /** What to select afterwards. */
  selects: Place[];
  /** Whether every name, once loaded, still means the state that it should. */
  keepsMeaning?(after: Project): boolean;
}

function stateAt(project: Project, index: number): State & { place: Place } {
  const [state, place] = [project.scene.outline.states[index], project.places.states[index]];
  if (!state || !place) throw new Refusal("that state is gone");
  return { ...state, place };
}

function ownName(state: State): string {
  return state.localName.slice(state.localName.lastIndexOf("/") + 1);
}

function unusedName(project: Project, stem: string): string {
  const taken = new Set(project.scene.outline.states.map(ownName));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}_${number}`;
  return name;
}

/** Adds a state to a list of states. It plays a clip that no state plays yet, if there is one. */
export function addState(project: Project, list: Place): Restructuring {
  const { clips, states } = project.scene.outline;
  const played = new Set(states.flatMap((state) => (state.isBuiltIn ? [] : state.clips)));
  const clip = clips.find((_, index) => !played.has(index)) ?? clips[0];
  const source: JsonObject = clip ? { clip: clip.name } : { controllers: [] };
  const draft = new Draft(project.documents);
  return {
    draft,
    selects: [draft.append(list, { name: unusedName(project, "state"), ...source })],
  };
}

export function connect(project: Project, from: number, to: number): Restructuring {
  const [source, target] = [stateAt(project, from), stateAt(project, to)];
  if (source.graph !== target.graph) {
    throw new Refusal("a transition stays in one graph; a subgraph controller drives another");
  }
  const around = lineage(project, source.parent);
  const path = lineage(project, to).filter((state) => state === to || !around.includes(state));
  const name = path.map((state) => ownName(stateAt(project, state))).join("/");
  const draft = new Draft(project.documents);
  const place = draft.append(below(source.place, "transitions"), { to: name });
  const keepsMeaning = ({ places }: Project): boolean =>
    places.mentions.some((mention) => holds(place, mention.place) && mention.state === to);
  return { draft, selects: [place], keepsMeaning };
}

export function rename(project: Project, state: number, name: string): Restructuring {
  const { place } = stateAt(project, state);
  const draft = new Draft(project.documents);
  for (const use of usesOf(project, [place])) rewrite(draft, use, () => name);
  draft.set(below(place, "name"), name);
  const keepsMeaning = (after: Project): boolean =>
    meanings(after, String) === meanings(project, String);
  return { draft, selects: [place], keepsMeaning };
}

export function group(project: Project, states: number[]): Restructuring {
  const members = [...states].sort((a, b) => a - b).map((state) => stateAt(project, state).place);
  const [first] = members;
  if (!first || !members.every((member) => same(above(member), above(first)))) {
    throw new Refusal("only states that lie side by side in one group can be grouped");
  }
  const name = unusedName(project, "group");
  const draft = new Draft(project.documents);
  for (const use of usesOf(project, members)) {
    const staysBeside =
      use.part === 0 &&
      !use.written.includes(":") &&
      members.some((member) => holds(member, use.place));
    if (!staysBeside) rewrite(draft, use, (own) => `${name}/${own}`);
  }
  draft.gather(
    above(first),
    members.map(({ path }) => Number(path.at(-1))),
    name,
  );

  const withoutGroup =
    (version: Project) =>
    (state: number): string =>
      stateAt(version, state)
        .name.split(/[/:]/)
        .filter((part) => part !== name)
        .join("/");
  const keepsMeaning = (after: Project): boolean =>
    meanings(after, withoutGroup(after)) === meanings(project, withoutGroup(project));
  return { draft, selects: [first], keepsMeaning };
}

/** What has to go with a state that `use` names. Other uses stay, and the loader refuses them. */
function dependent(draft: Draft, { place }: Use, doomed: Use[]): Place[] {
  const [list, key] = [place.path.at(-2), place.path.at(-1)];
  if (key === "to" || key === "from") return [above(place)];
  if (key === "then" || key === "start" || key === "except" || list === "except") return [place];
  if (list !== "from") return [];
  const going = doomed.filter((use) => holds(above(place), use.place));
  return [going.length === draft.lengthOf(above(place)) ? above(place, 2) : place];
}

/** Removes states or transitions, and the transitions that lead to or from those states. */
export function erase(project: Project, places: Place[]): Restructuring {
  const draft = new Draft(project.documents);
  const uses = usesOf(project, places);
  const all = [...places, ...uses.flatMap((use) => dependent(draft, use, uses))];
  const unique = [...new Map(all.map((place) => [keyOf(place), place]))];
  // The later items of a list go first, so that the indices of the earlier ones still hold.
  unique.sort(([a], [b]) => b.localeCompare(a, "en", { numeric: true }));
  for (const [, place] of unique) {
    if (all.some((other) => holds(other, place) && !same(other, place))) continue;
    draft.set(place, undefined);
    const list = above(place);
    const isSpent = ["transitions", "except"].includes(String(list.path.at(-1)));
    if (isSpent && draft.lengthOf(list) === 0) draft.set(list, undefined);
  }
  return { draft, selects: [] };
}
