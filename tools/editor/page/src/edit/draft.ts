import type { Node } from "jsonc-parser";
import type { Place, Project } from "../protocol";
import type { Json } from "./json";
import { below } from "./places";
import * as text from "./text";

/** The texts of a graph's files, to read and change by place. */
export class Draft {
  readonly texts: Record<string, string>;
  private readonly trees = new Map<string, Node | undefined>();

  constructor(documents: Pick<Project["documents"][number], "file" | "text">[]) {
    this.texts = Object.fromEntries(documents.map((each) => [each.file, each.text]));
  }

  read({ file, path }: Place): Json | undefined {
    if (!this.trees.has(file)) this.trees.set(file, text.parse(this.texts[file] ?? ""));
    return text.read(this.trees.get(file), path);
  }

  lengthOf(list: Place): number {
    const items = this.read(list);
    return Array.isArray(items) ? items.length : 0;
  }

  /** Removes the value, if `value` is undefined. */
  set({ file, path }: Place, value: Json | undefined): void {
    this.change(file, (old) =>
      value === undefined ? text.remove(old, path) : text.set(old, path, value),
    );
  }

  /** Returns the new item's place. */
  append(list: Place, value: Json): Place {
    const place = below(list, this.lengthOf(list));
    this.set(place, value);
    return place;
  }

  renameKey({ file, path }: Place, key: string): void {
    this.change(file, (old) => text.renameKey(old, path, key));
  }

  gather({ file, path }: Place, items: number[], name: string): void {
    this.change(file, (old) => text.gather(old, path, items, name));
  }

  private change(file: string, edit: (old: string) => string): void {
    this.texts[file] = edit(this.texts[file] ?? "");
    this.trees.delete(file);
  }
}
