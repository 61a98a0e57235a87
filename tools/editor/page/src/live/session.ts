import { batch, computed, type Signal, signal } from "@preact/signals";
import { rounded } from "../numbers";
import type { Frame, Model, Plan, PlayCalls, Project, Tick } from "../protocol";
import { type Show, startsPlaying } from "../show";
import { runClock } from "../timeline/clock";
import { indexAt, Tape } from "../timeline/tape";
import { call, Refusal, Silence } from "./connection";

/** No more than the server keeps snapshots of. */
const rewindableFrames = 7200;
const millisecondsBetweenLooks = 400;

export interface Notice {
  text: string;
  isProblem: boolean;
}

/** The page's side of the live character, and of the files that it runs on. */
export class Session implements Show {
  readonly project: Signal<Project>;
  readonly model: Signal<Model>;
  readonly frame: Signal<Frame>;
  readonly scene = computed(() => this.project.value.scene);
  readonly tape = new Tape(rewindableFrames);
  readonly playing = signal(startsPlaying());
  readonly speed = signal(1);
  /** The route to the state under the pointer. */
  readonly preview = signal<Plan | null>(null);
  readonly notice = signal<Notice | null>(null);
  readonly isConnected = signal(true);
  private hovered = "";
  private wantedTime: number | null = null;
  private queue: Promise<void> = Promise.resolve();

  static async open(): Promise<Session> {
    const { frame } = await call("look", {});
    return new Session(await call("project", {}), await call("model", {}), frame);
  }

  private constructor(project: Project, model: Model, frame: Frame) {
    this.project = signal(project);
    this.model = signal(model);
    this.frame = signal(frame);
    this.tape.add(frame, project.scene.outline);
    runClock(this, (seconds) => this.play("step", { seconds: rounded(seconds, 4) }));
    this.keepLooking();
  }

  /** Runs tasks one after another, so that each starts from what the last one left. */
  inTurn(task: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(task).catch((error: unknown) => {
      if (error instanceof Silence) {
        this.isConnected.value = false;
        return;
      }
      if (!(error instanceof Refusal)) reportError(error);
      this.notice.value = { text: error instanceof Error ? error.message : "", isProblem: true };
    });
    return this.queue;
  }

  play<Name extends keyof PlayCalls>(name: Name, input: PlayCalls[Name]): Promise<void> {
    return this.inTurn(() => this.tick(name, input));
  }

  /** Takes in a changed project, with a frame to match. Call it in turn. */
  async adopt(changed: Project): Promise<void> {
    const tick = await call("look", { preview: this.hovered });
    const project = tick.revision === changed.revision ? changed : await call("project", {});
    const old = this.project.value;
    const sameAssets =
      project.diskRevision === old.diskRevision && project.assets.join() === old.assets.join();
    const model = sameAssets ? this.model.value : await call("model", {});
    batch(() => {
      this.project.value = project;
      this.model.value = model;
      this.show(tick);
    });
  }

  /** Folds these groups, and shows only what lies round `focus` if there is one. */
  setView(folded: number[], focus: number | null): Promise<void> {
    const name = (state: number | null): string =>
      this.scene.value.outline.states[state ?? -1]?.name ?? "";
    const view = { folded: folded.map(name), focus: name(focus) };
    return this.inTurn(async () => this.adopt(await call("view", view)));
  }

  hover(state: string): void {
    if (state === this.hovered) return;
    this.hovered = state;
    if (!this.playing.value) this.play("look", {});
  }

  seek(time: number): void {
    const isQueued = this.wantedTime !== null;
    this.wantedTime = time;
    if (isQueued) return;
    this.inTurn(() => {
      const seconds = this.wantedTime ?? time;
      this.wantedTime = null;
      return this.tick("rewind", { seconds });
    });
  }

  nudge(direction: 1 | -1): void {
    this.playing.value = false;
    this.inTurn(() => {
      const { samples } = this.tape;
      const now = this.frame.value.time;
      const next = samples[indexAt(samples, now) + direction];
      if (next) return this.tick("rewind", { seconds: next.time });
      return direction > 0 ? this.tick("step", { seconds: 0.02 }) : Promise.resolve();
    });
  }

  private async tick<Name extends keyof PlayCalls>(
    name: Name,
    input: PlayCalls[Name],
  ): Promise<void> {
    const before = this.frame.value.time;
    const tick = await call<keyof PlayCalls>(name, { ...input, preview: this.hovered });
    this.isConnected.value = true;
    if (tick.revision === this.project.value.revision) this.show(tick);
    else await this.adopt(await call("project", {}));
    if (name === "look" || name === "rewind") return;

    const frame = this.frame.value;
    const { outline } = this.scene.value;
    this.tape.cutAfter(name === "restart" ? -1 : before);
    if (name === "step" || name === "restart") this.tape.add(frame, outline, tick.marks);
    else
      this.tape.note({
        time: before,
        kind: "command",
        text: [name, ...Object.values(input)].join(" "),
      });
  }

  private show({ frame, preview }: Tick): void {
    batch(() => {
      this.frame.value = frame;
      this.preview.value = preview;
    });
  }

  private async keepLooking(): Promise<void> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, millisecondsBetweenLooks));
      await this.play("look", {});
    }
  }
}
