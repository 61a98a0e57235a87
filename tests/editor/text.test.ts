import assert from "node:assert/strict";
import { test } from "node:test";
import { gather, parse, read, remove, set } from "../../tools/editor/page/src/edit/text";

test("a changed value leaves the rest of its line as it was", () => {
  const text = `{ "a":   1, /* why */ "b": [0,1] } // end`;
  assert.equal(set(text, ["a"], [2, 3]), `{ "a":   [2, 3], /* why */ "b": [0,1] } // end`);
});

test("a new member follows the layout of the one before it", () => {
  assert.equal(set(`{"a": 1}`, ["b"], { c: 2 }), `{"a": 1, "b": {"c": 2}}`);
  assert.equal(set(`{ "a": 1 }`, ["b", 0], { c: 2 }), `{ "a": 1, "b": [{ "c": 2 }] }`);
  assert.equal(set(`{ "a": {} }`, ["a", "b"], 2), `{ "a": { "b": 2 } }`);
  assert.equal(set(`[\r\n\t1 // one\r\n]`, [1], 2), `[\r\n\t1, // one\r\n\t2\r\n]`);
  assert.equal(set(`[\n  1, // one\n]`, [1], 2), `[\n  1, // one\n  2,\n]`);
});

test("removing a member keeps the comments round it", () => {
  const text = `[\n  // first\n  1,\n  2, // second, still\n  3\n]`;
  assert.equal(remove(text, [0]), `[\n  // first\n  2, // second, still\n  3\n]`);
  assert.equal(remove(text, [1]), `[\n  // first\n  1,\n  // second, still\n  3\n]`);
  assert.equal(remove(text, [2]), `[\n  // first\n  1,\n  2 // second, still\n]`);
  assert.equal(remove(`{ "a": 1, "b": 2 }`, ["a"]), `{ "b": 2 }`);
  assert.equal(remove(`{ "a": 1, "b": 2 }`, ["b"]), `{ "a": 1 }`);
});

test("gathered items take their comments along", () => {
  const text = `{\n  "states": [\n    // one\n    1,\n    2,\n    // three\n    3\n  ]\n}`;
  const lines = [
    `{`,
    `  "states": [`,
    `    {`,
    `      "name": "g",`,
    `      "states": [`,
    `        // one`,
    `        1,`,
    `        // three`,
    `        3`,
    `      ]`,
    `    },`,
    `    2`,
    `  ]`,
    `}`,
  ];
  assert.equal(gather(text, ["states"], [0, 2], "g"), lines.join("\n"));
});

test("in any layout, an edit changes only its own item and loses no comment", () => {
  const gaps = ["", " ", "\n", "\r\n  ", " // a, ] note\n", " /* b, ] */ ", "\n  // c\n  "];
  let seed = 1;
  const draw = (count: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const gap = (): string => gaps[draw(gaps.length)] ?? "";
  const comments = (text: string): string[] =>
    (text.match(/\/\/[^\r\n]*|\/\*.*?\*\//g) ?? []).sort();
  for (let round = 0; round < 3000; round++) {
    const items = [...Array(1 + draw(4)).keys()];
    const body = items.map((item) => gap() + item + gap()).join(",");
    const text = `[${body}${draw(2) ? `,${gap()}` : ""}]`;
    const index = draw(items.length);
    const others = items.filter((item) => item !== index);
    const tail = items.slice(index);
    const cases: [string, unknown[]][] = [
      [set(text, [items.length], 9), [...items, 9]],
      [remove(text, [index]), others],
      [gather(text, [], tail, "g"), [...items.slice(0, index), { name: "g", states: tail }]],
    ];
    for (const [edited, expected] of cases) {
      const bare = edited
        .replace(/\/\/[^\n]*|\/\*.*?\*\//g, "")
        .replace(/(?<=[\d}]\s*),\s*]$/, "]");
      assert.deepEqual(JSON.parse(bare), expected, JSON.stringify([text, edited]));
      assert.equal(JSON.stringify(read(parse(edited), [])), JSON.stringify(expected));
      assert.deepEqual(comments(edited), comments(text), JSON.stringify([text, edited]));
    }
  }
});
