import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import type { Schema } from "../inspector/schema";
import { call, Refusal } from "../live/connection";
import { Session } from "../live/session";
import type { Place, Project } from "../protocol";
import { Draft } from "./draft";
import type { Json } from "./json";
import { lineage } from "./mentions";
import { innermost, same } from "./places";
import type { Restructuring } from "./structure";

/** What undo goes back to. */
interface Version {
  texts: Record<string, string>;
  selection: Place[];
}

const mostUndos = 200;

function indicesIn(places: Place[], selection: Place[]): number[] {
  return selection
    .map((chosen) => places.findIndex((place) => same(place, chosen)))
    .filter((i) => i >= 0);
}

/** The selection, and the changes to the graph's text with their history. */
export class Editor {
  readonly isEditing = signal(false);
  /** States or transitions; or one whole file. */
  readonly selection = signal<Place[]>([]);
  readonly revealed = signal<{ state: number } | null>(null);
  readonly past = signal<Version[]>([]);
  readonly future = signal<Version[]>([]);
  /** For reading only. */
  readonly draft = computed(() => new Draft(this.project.documents));
  readonly selectedStates = computed(() =>
    indicesIn(
      this.project.places.states,
      this.selection.value.filter(({ path }) => path.at(-2) === "states"),
    ),
  );
  readonly selectedTransitions = computed(() =>
    indicesIn(
      this.project.places.transitions,
      this.selection.value.filter(({ path }) => path.at(-2) === "transitions"),
    ),
  );

  static async open(): Promise<Editor> {
    return new Editor(await Session.open(), JSON.parse(await call("schema", {})));
  }

  private constructor(
    readonly session: Session,
    readonly schema: Schema,
  ) {
    let seen = this.project;
    effect(() => {
      // Undoing past a change on disk would silently take that change back.
      const texts = (project: Project): string =>
        JSON.stringify(new Draft(project.documents).texts);
      if (this.project.diskRevision !== seen.diskRevision && texts(this.project) !== texts(seen)) {
        this.past.value = [];
        this.future.value = [];
      }
      seen = this.project;
    });
  }

  get project(): Project {
    return this.session.project.value;
  }

  selectStates(states: number[]): void {
    this.selection.value = states.flatMap((state) => this.project.places.states[state] ?? []);
  }

  /** A transition that a `once` adds has no text of its own, so its state is selected. */
  selectTransitions(transitions: number[]): void {
    const { places, scene } = this.project;
    const isWritten = (each: number): boolean => !scene.outline.transitions[each]?.fromOnce;
    const placesOf = (some: number[]): Place[] =>
      some.flatMap((each) => places.transitions[each] ?? []);
    if (transitions.some(isWritten)) this.selection.value = placesOf(transitions.filter(isWritten));
    else
      this.selectStates(
        placesOf(transitions).flatMap((place) => innermost(places.states, place) ?? []),
      );
  }

  /** Selects a state, and brings it into sight. */
  async reveal(state: number): Promise<void> {
    const { folded, focus } = this.project.scene;
    const around = lineage(this.project, state).slice(0, -1);
    const stay = folded.filter((group) => !around.includes(group));
    if (stay.length < folded.length || focus !== null) {
      await this.session.setView(stay, focus === null ? null : state);
    }
    this.selectStates([state]);
    this.revealed.value = { state };
  }

  /** Opens the form that holds a place. */
  inspect(place: Place): void {
    const { states, transitions } = this.project.places;
    const [state, transition] = [innermost(states, place), innermost(transitions, place)];
    this.isEditing.value = true;
    if (transition !== null) this.selectTransitions([transition]);
    else if (state !== null) this.reveal(state);
    else this.selection.value = [{ file: place.file, path: [] }];
  }

  /** Sets a value, or removes it if `value` is undefined. */
  set(place: Place, value: Json | undefined): Promise<void> {
    return this.change((draft) => draft.set(place, value));
  }

  /** An edit to fields. It may leave the graph with errors, as one step of several. */
  change(edit: (draft: Draft) => void): Promise<void> {
    return this.session.inTurn(async () => {
      const draft = new Draft(this.project.documents);
      edit(draft);
      await this.commit(await this.send(draft.texts, this.project), this.selection.value);
    });
  }

  /** An edit that moves places. It is taken back unless the graph loads and keeps its meaning. */
  restructure(plan: (project: Project) => Restructuring): Promise<void> {
    return this.session.inTurn(async () => {
      if (!this.project.loads) throw new Refusal("mend or undo the graph's errors first");
      const { draft, selects, keepsMeaning } = plan(this.project);
      const after = await this.send(draft.texts, this.project);
      if (after.loads && (keepsMeaning?.(after) ?? true)) return this.commit(after, selects);
      await this.session.adopt(await this.send(this.draft.value.texts, after));
      const why = after.loads ? "a name would then mean another state" : after.findings[0]?.message;
      throw new Refusal(`Not changed: ${why}`);
    });
  }

  undo(): Promise<void> {
    return this.travel(this.past, this.future);
  }

  redo(): Promise<void> {
    return this.travel(this.future, this.past);
  }

  save(): Promise<void> {
    return this.session.inTurn(async () => this.session.adopt(await call("save", {})));
  }

  discard(): Promise<void> {
    return this.session.inTurn(async () => this.session.adopt(await call("discard", {})));
  }

  saveScenario(name: string): Promise<void> {
    return this.session.inTurn(async () => {
      const file = await call("saveScenario", { name });
      this.session.notice.value = { text: `Wrote ${file}`, isProblem: false };
    });
  }

  private get version(): Version {
    return { texts: this.draft.value.texts, selection: this.selection.value };
  }

  private send(texts: Version["texts"], { revision }: Project): Promise<Project> {
    return call("edit", { revision, texts });
  }

  private async commit(after: Project, selection: Place[]): Promise<void> {
    const before = this.version;
    if (after.documents.some(({ file, text }) => before.texts[file] !== text)) {
      this.past.value = [...this.past.value.slice(1 - mostUndos), before];
      this.future.value = [];
    }
    await this.session.adopt(after);
    if (this.selection.value === before.selection) this.selection.value = selection;
  }

  private travel(from: Signal<Version[]>, to: Signal<Version[]>): Promise<void> {
    return this.session.inTurn(async () => {
      const [present, wanted] = [this.version, from.value.at(-1)];
      if (!wanted) return;
      await this.session.adopt(await this.send(wanted.texts, this.project));
      batch(() => {
        from.value = from.value.slice(0, -1);
        to.value = [...to.value, present];
        this.selection.value = wanted.selection;
      });
    });
  }
}
