import assert from "node:assert/strict";
import { test } from "node:test";
import type { Json } from "../../tools/editor/page/src/edit/json";
import { type Schema, sample } from "../../tools/editor/page/src/inspector/schema";
import type { Outline } from "../../tools/editor/page/src/protocol";

function first(schema: Schema): Json {
  return sample({}, schema, {} as Outline);
}

test("a new field starts within its bounds", () => {
  assert.equal(first({ type: "number", minimum: 5 }), 5);
  assert.equal(first({ type: "number", maximum: -2 }), -2);
  assert.equal(first({ type: "number", minimum: 0, maximum: 1 }), 0);
  const items: Schema = { type: "number", minimum: 0.1, maximum: 60 };
  assert.deepEqual(first({ type: "array", maxItems: 2, items }), [0.1, 1]);
});
