import { isObject, type Json } from "../edit/json";
import { clamp } from "../numbers";
import type { Outline, Path } from "../protocol";

/** The part of JSON Schema that `segue schema` uses. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  description?: string;
  type?: "boolean" | "number" | "string" | "array" | "object";
  const?: Json;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  anyOf?: Schema[];
  oneOf?: Schema[];
  "x-kind"?: string;
}

/** The forms that a value may take, with references followed and choices flattened. */
export function formsOf(root: Schema, schema: Schema): Schema[] {
  if (schema.$ref !== undefined) {
    const name = schema.$ref.slice(schema.$ref.lastIndexOf("/") + 1);
    return formsOf(root, schema.$ref === "#" ? root : (root.$defs?.[name] ?? {}));
  }
  return (schema.anyOf ?? schema.oneOf)?.flatMap((each) => formsOf(root, each)) ?? [schema];
}

function typeOf(form: Schema): string {
  return form.type ?? (form.enum ? "string" : typeof form.const);
}

/** A controller's `type`. */
function tagOf(form: Schema): Json | undefined {
  return form.properties?.type?.const;
}

export function formOf(forms: Schema[], value: Json | undefined): Schema {
  const fits = (form: Schema): boolean =>
    typeOf(form) === (Array.isArray(value) ? "array" : typeof value) &&
    (tagOf(form) === undefined || (isObject(value) && value.type === tagOf(form)));
  return forms.find(fits) ?? forms[0] ?? {};
}

export function isPair(form: Schema): boolean {
  return form.maxItems === 2 && form.items?.type === "number";
}

export function formName(form: Schema): string {
  if (form.enum) return form.enum.join(" or ");
  if (form.type === "array") return form.maxItems === 2 ? "pair" : "list";
  if (form["x-kind"] === "clip") return "clip name";
  return String(tagOf(form) ?? form["x-kind"] ?? (form.type === "string" ? "text" : form.type));
}

export function memberOf(form: Schema, step: string | number): Schema {
  if (typeof step === "number") return form.items ?? {};
  const others = typeof form.additionalProperties === "object" ? form.additionalProperties : {};
  return form.properties && Object.hasOwn(form.properties, step)
    ? (form.properties[step] ?? {})
    : others;
}

/** The schema of a state or transition, which is written the same at every depth. */
export function schemaAt(root: Schema, path: Path): Schema {
  return path.reduce((schema, step) => memberOf(formsOf(root, schema)[0] ?? {}, step), root);
}

export function choicesFor(form: Schema, outline: Outline): string[] | undefined {
  const kind = form["x-kind"];
  if (kind === "clip") return outline.clips.map((clip) => clip.name);
  if (kind === "input" || kind === "output") return outline.variables.map(({ name }) => name);
  return undefined;
}

function within(form: Schema, value: number): number {
  return clamp(value, form.minimum ?? -Infinity, form.maximum ?? Infinity);
}

/** A value to start a new field from. */
export function sample(root: Schema, schema: Schema, outline: Outline): Json {
  const form = formsOf(root, schema)[0] ?? {};
  if (form.const !== undefined) return form.const;
  switch (typeOf(form)) {
    case "boolean":
      return true;
    case "number":
    case "integer":
      return within(form, form.maximum === 1 ? 0 : 1);
    case "array":
      return isPair(form) ? [0, 1].map((end) => within(form.items ?? {}, end)) : [];
    case "object":
      return Object.fromEntries(
        (form.required ?? []).map((key) => [key, sample(root, memberOf(form, key), outline)]),
      );
    default:
      if (form["x-kind"] === "expression") return "1";
      if (form["x-kind"] === "condition") return "true";
      return form.enum?.[0] ?? choicesFor(form, outline)?.[0] ?? "";
  }
}
