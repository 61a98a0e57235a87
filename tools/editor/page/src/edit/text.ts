// Edits to the text of a JSON file that leave every other character, and every comment, as it is.
// jsonc-parser finds the places. Its own `modify` would lay the lines round them out afresh.

import {
  applyEdits,
  type Edit,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  parseTree,
} from "jsonc-parser";
import type { Path } from "../protocol";
import { inline, type Json } from "./json";

/** White space and comments. */
const gap = String.raw`(?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*`;
const nextComma = new RegExp(`${gap},`, "y");
const restOfLine = /(?:[ \t]*(?:\/\/[^\r\n]*|\/\*.*?\*\/))*/y;

export function parse(text: string): Node | undefined {
  return parseTree(text, [], { allowTrailingComma: true });
}

export function read(tree: Node | undefined, path: Path): Json | undefined {
  const node = tree && findNodeAtLocation(tree, path);
  return node && getNodeValue(node);
}

function nodeAt(text: string, path: Path): Node | undefined {
  const tree = parse(text);
  return tree && findNodeAtLocation(tree, path);
}

function end(node: Node): number {
  return node.offset + node.length;
}

/** Where a match of a sticky `pattern` at `offset` ends. */
function past(pattern: RegExp, text: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function lineStart(text: string, offset: number): number {
  return text.lastIndexOf("\n", offset - 1) + 1;
}

/** What stands before `offset` on its line, if that is only white space. */
function indentBefore(text: string, offset: number): string | undefined {
  const before = text.slice(lineStart(text, offset), offset);
  return before.trim() === "" ? before : undefined;
}

function lineBreak(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

function written(text: string, value: Json): string {
  return inline(value, text.split('{ "').length >= text.split('{"').length);
}

function splice(offset: number, until: number, content: string): Edit {
  return { offset, length: until - offset, content };
}

/** Adds a last member to an object or array: on a line of its own, if the one before has one. */
function addMember(text: string, container: Node, member: string): string {
  const last = container.children?.at(-1);
  if (!last) {
    const pad = container.type === "object" && written(text, { a: 0 }).startsWith("{ ") ? " " : "";
    const inside = container.offset + 1;
    return applyEdits(text, [
      splice(inside, inside, pad + member + (container.length === 2 ? pad : "")),
    ]);
  }
  const indent = indentBefore(text, last.offset);
  if (indent === undefined) return applyEdits(text, [splice(end(last), end(last), `, ${member}`)]);
  const comma = past(nextComma, text, end(last));
  const at = past(restOfLine, text, comma ?? end(last)) ?? end(last);
  const line = lineBreak(text) + indent + member;
  const edit =
    comma === undefined
      ? splice(end(last), at, `,${text.slice(end(last), at)}${line}`)
      : splice(at, at, `${line},`);
  return applyEdits(text, [edit]);
}

/** Replaces or adds a value, and whatever objects and arrays it needs round it. */
export function set(text: string, path: Path, value: Json): string {
  const node = nodeAt(text, path);
  if (node) return applyEdits(text, [splice(node.offset, end(node), written(text, value))]);
  const [outer, step] = [path.slice(0, -1), path.at(-1)];
  if (step === undefined) return written(text, value);
  const isKey = typeof step === "string";
  const container = nodeAt(text, outer);
  if (container?.type !== (isKey ? "object" : "array")) {
    return set(text, outer, isKey ? { [step]: value } : [value]);
  }
  const key = isKey ? `${JSON.stringify(step)}: ` : "";
  return addMember(text, container, key + written(text, value));
}

/** Takes out the text from `from` to `until`, and its lines if nothing else is on them. */
function cut(text: string, from: number, until: number): Edit {
  const lineEnd = past(/[ \t]*\r?\n/y, text, until);
  if (lineEnd === undefined) return splice(from, past(/[ \t]*/y, text, until) ?? until, "");
  if (indentBefore(text, from) !== undefined) return splice(lineStart(text, from), lineEnd, "");
  return splice(text.slice(0, from).trimEnd().length, until, "");
}

function removeMember(text: string, member: Node, from: number): string {
  const siblings = member.parent?.children ?? [];
  const comma = past(nextComma, text, end(member));
  if (comma !== undefined) {
    const rest = text.slice(0, comma - 1) + text.slice(comma);
    return applyEdits(rest, [cut(rest, from, end(member))]);
  }
  const previous = siblings[siblings.indexOf(member) - 1];
  const before = previous && past(nextComma, text, end(previous));
  if (before === undefined) return applyEdits(text, [cut(text, from, end(member))]);
  if (/^[ \t]*$/.test(text.slice(before, from))) {
    return applyEdits(text, [splice(before - 1, end(member), "")]);
  }
  return applyEdits(text, [splice(before - 1, before, ""), cut(text, from, end(member))]);
}

export function remove(text: string, path: Path): string {
  const node = nodeAt(text, path);
  if (!node?.parent) return text;
  const member = node.parent.type === "property" ? node.parent : node;
  return removeMember(text, member, member.offset);
}

export function renameKey(text: string, path: Path, key: string): string {
  const name = nodeAt(text, path)?.parent?.children?.[0];
  return name ? applyEdits(text, [splice(name.offset, end(name), JSON.stringify(key))]) : text;
}

/** Where a node starts, with the lines of comment directly above it. */
function startWithComments(text: string, node: Node): number {
  if (indentBefore(text, node.offset) === undefined) return node.offset;
  let start = node.offset;
  for (;;) {
    const lineAbove = lineStart(text, lineStart(text, start) - 1);
    const comment = past(/[ \t]*\/\//y, text, lineAbove);
    if (comment === undefined || comment > start) return start;
    start = comment - 2;
  }
}

/** Moves some items of an array, in ascending order, into a group that takes the first's place. */
export function gather(text: string, array: Path, items: number[], name: string): string {
  const nodes = items.flatMap((item) => nodeAt(text, [...array, item]) ?? []);
  const [first] = nodes;
  if (!first) return text;
  const outer = /^[ \t]*/.exec(text.slice(lineStart(text, first.offset)))?.[0] ?? "";
  const step = outer.includes("\t") ? "\t" : (/^ +(?=")/m.exec(text)?.[0] ?? "  ");
  const line = (depth: number): string => lineBreak(text) + outer + step.repeat(depth);
  const members = nodes.map((node) =>
    text
      .slice(startWithComments(text, node), end(node))
      .replace(/\n(?![\r\n])/g, `\n${step}${step}`),
  );
  const group = [
    `{${line(1)}"name": ${JSON.stringify(name)},`,
    `${line(1)}"states": [`,
    members.map((member) => line(2) + member).join(","),
    `${line(1)}]${line(0)}}`,
  ].join("");

  let rest = text;
  for (const item of items.slice(1).reverse()) {
    const node = nodeAt(rest, [...array, item]);
    if (node) rest = removeMember(rest, node, startWithComments(rest, node));
  }
  return applyEdits(rest, [splice(startWithComments(text, first), end(first), group)]);
}
