// What the C++ side reports. States, transitions and clips are indices into the outline's lists,
// and times are in seconds.

export interface State {
  name: string;
  /** Without its graph's prefix. */
  localName: string;
  graph: number;
  parent: number | null;
  isGroup: boolean;
  isBuiltIn: boolean;
  clips: number[];
  exits: number[];
}

export interface Transition {
  name: string;
  to: number | null;
  fromOnce: boolean;
  /** The first state that it leaves, and its window there, in phases. */
  from: number | null;
  window: [opens: number, closes: number];
}

export interface Variable {
  name: string;
  type: "number" | "boolean" | "text" | "trigger";
}

export interface ClipEvent {
  name: string;
  at: number;
  until: number | null;
}

export interface Clip {
  name: string;
  duration: number;
  events: ClipEvent[];
}

export interface Outline {
  graphs: string[];
  states: State[];
  transitions: Transition[];
  variables: Variable[];
  clips: Clip[];
  /** The texts that variables are given or compared with. */
  texts: string[];
}

export interface Scene {
  outline: Outline;
  svg: string | null;
  legend: string;
  /** Why the drawing shows less than was asked for, if it does. */
  note: string;
  folded: number[];
  focus: number | null;
}

export interface Model {
  joints: { name: string; parent: number }[];
  /** For each morph, the node that has it. */
  morphNodes: string[];
  /** In base 64: a glTF file, and the files that it names. */
  gltf: { bytes: string; parts: Record<string, string> } | null;
}

export interface Hop {
  transition: number;
  from: number;
  to: number | null;
  /** Null if it never starts as things stand. */
  starts: number | null;
  why: string;
  /** For an exit whose window is not always open. */
  isOpen?: boolean;
}

export interface Plan {
  target: number | null;
  status: string;
  hops: Hop[];
  eta: number | null;
  exact: boolean;
  why: string;
}

export interface Machine {
  current: number;
  phase: number;
  activations: { state: number; weight: number }[];
  exits: Hop[];
  plan: Plan | null;
}

export type Value = number | boolean | string;

export interface Frame {
  time: number;
  machines: Machine[];
  plays: { clip: number; weight: number }[];
  values: Value[];
  /** Floats in base 64: ten for each joint's local transform, then one for each morph. */
  pose: string;
  travel: [x: number, y: number, z: number, yaw: number];
}

export interface Mark {
  time: number;
  kind: "event" | "report" | "command" | "held" | "failed";
  text: string;
}

export interface Recording {
  title: string;
  held: number;
  failed: number;
  marksLeftOut: number;
  /** One for each version of the graph. It has a model if that differs from the one before. */
  acts: { scene: Scene; model?: Model }[];
  frames: (Frame & { act: number; atFailure: boolean })[];
  marks: Mark[];
}

export type Path = (string | number)[];

export interface Place {
  file: string;
  path: Path;
}

export interface Finding {
  place: Place;
  line: number;
  code: string;
  message: string;
  isError: boolean;
}

/** A string in a file that names a state, or holds an expression that does. */
export interface Mention {
  place: Place;
  written: string;
  state: number;
}

export interface Project {
  title: string;
  revision: number;
  diskRevision: number;
  assets: string[];
  documents: { file: string; text: string; isEdited: boolean; conflict: boolean }[];
  /** If not, the places and the scene are those of the last text that did. */
  loads: boolean;
  findings: Finding[];
  places: { states: Place[]; transitions: Place[]; mentions: Mention[] };
  scene: Scene;
}

export interface Tick {
  revision: number;
  frame: Frame;
  marks: Mark[];
  preview: Plan | null;
}

/** The calls that answer with a tick. Each also takes `preview`, a state to plan a route to. */
export interface PlayCalls {
  /** Takes in changes on disk. */
  look: object;
  step: { seconds: number };
  rewind: { seconds: number };
  restart: object;
  request: { name: string };
  teleport: { name: string };
  cancel: { name: string };
  trigger: { name: string };
  set: { name: string; value: Value };
}

export type Calls = { [Name in keyof PlayCalls]: [PlayCalls[Name], Tick] } & {
  project: [object, Project];
  model: [object, Model];
  schema: [object, string];
  view: [{ folded: string[]; focus: string }, Project];
  edit: [{ revision: number; texts: Record<string, string> }, Project];
  save: [object, Project];
  discard: [object, Project];
  saveScenario: [{ name: string }, string];
};
