export type Json = null | boolean | number | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json;
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value on one line, with spaces inside its braces if `padded`. */
export function inline(value: Json, padded: boolean): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, padded)).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value)
    .map(([key, item]) => `${JSON.stringify(key)}: ${inline(item, padded)}`)
    .join(", ");
  return padded && members ? `{ ${members} }` : `{${members}}`;
}
