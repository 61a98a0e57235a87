import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Browser, Locator, Page } from "playwright-core";
import { button, drag, inFolder, launch, onPage, reads, segue, state } from "./browser";

const graph = `// A door.
{
  "clips": {
    "A": { "duration": 1, "events": [{ "name": "creak", "at": 0.25 }] }, "B": { "duration": 1 } },
  "variables": { "push": 0 },
  "states": [
    { "name": "shut",   "clip": "A", "loop": true,
      "transitions": [{ "to": "open", "window": [0.5, 0.6] }] }, // waits
    // Swings by how hard it is pushed.
    {
      "name": "open", "loop": true,
      "blend": { "param": "push", "points": [{ "play": "A", "at": 0 }, { "play": "B", "at": 1 }] },
      "transitions": [{ "to": "shut", "when": "in('open')" }]
    }
  ]
}
`;

/** Runs `body` on the editor of a fresh copy of the graph. */
function editing(
  browser: Browser,
  body: (page: Page, file: string) => Promise<void>,
  options: string[] = [],
): Promise<void> {
  return inFolder({ "door.graph.json": graph }, async (folder) => {
    const file = join(folder, "door.graph.json");
    const server = spawn(segue, ["edit", file, ...options], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    try {
      const [output] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
      await onPage(browser, /http\S+/.exec(String(output))?.[0] ?? "", (page) => body(page, file));
    } finally {
      server.kill();
    }
  });
}

async function saved(page: Page, file: string): Promise<string> {
  await button(page, "Save").click();
  await button(page, "Saved").waitFor();
  return readFileSync(file, "utf8");
}

async function type(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function requestAndRewind(page: Page): Promise<void> {
  const current = page.locator("[data-current]");
  await state(page, "open").hover();
  await reads(page.locator(".eta"), "ETA 0.70 s");
  await state(page, "open").click();
  await page.getByLabel("Now").locator(".request").getByText("waits for its window").waitFor();
  await page.getByLabel("Speed").selectOption("0.25");
  await button(page, "Play").click();
  await reads(current, "open");
  await button(page, "Pause").click();
  await page.getByLabel("Timeline").click({ position: { x: 1, y: 5 } });
  await reads(current, "shut");
}

async function editWindow(page: Page, file: string): Promise<void> {
  const caption = (text: string): Locator => page.locator(".caption", { hasText: text });
  await button(page, "Edit").click();
  await caption("[0.5, 0.6]").click();
  await drag(button(page, "Window opens"), page.locator(".track"), 0.3);
  await caption("[0.3, 0.6]").waitFor();
  await drag(button(page, "Window closes"), page.locator(".track"), 0.9);
  await caption("[0.3, 0.9]").waitFor();
  await button(page, "Undo").click();
  await caption("[0.3, 0.6]").waitFor();
  assert.equal(await saved(page, file), graph.replace("[0.5, 0.6]", "[0.3, 0.6]"));

  await page.reload();
  await state(page, "open").hover();
  await reads(page.locator(".eta"), "ETA 0.50 s");
  writeFileSync(file, graph.replace("[0.5, 0.6]", "[0.75, 0.8]"));
  await reads(page.locator(".eta"), "ETA 0.95 s");
}

async function restructure(page: Page, file: string): Promise<void> {
  await button(page, "Edit").click();
  await button(page, "Add state").click();
  await page.locator(".flag").first().waitFor();
  await type(page, "name", "<b>ajar");
  await drag(state(page, "<b>ajar"), state(page, "open"), 0.5);
  await page.getByRole("heading", { name: "<b>ajar → open" }).waitFor();
  await type(page, "Search", "open");
  await page.getByLabel("Point B").waitFor();
  await type(page, "name", "wide");
  await state(page, "wide").waitFor();
  await button(page, "Group").click();
  await state(page, "group").waitFor();
  const grouped = await saved(page, file);
  assert.equal(grouped.match(/"to": "group\/wide"/g)?.length, 2);
  assert.match(grouped, /\/\/ Swings by how hard it is pushed.\s+\{\s+"name": "wide"/);
  assert.match(grouped, /in\('wide'\)/);

  await button(page, "Delete").click();
  await state(page, "group").waitFor({ state: "detached" });
  assert.doesNotMatch(await saved(page, file), /wide|transitions/);
}

async function dragAndType(page: Page, file: string): Promise<void> {
  await button(page, "Edit").click();
  await state(page, "open").click();
  await drag(button(page, "Point B"), page.locator(".blend-pad"), 0.5);
  await button(page, "Save").waitFor();
  await drag(button(page, "Event creak"), page.locator(".track"), 0.8);
  await page.getByLabel("Add a field to the state").selectOption("speed");
  await type(page, "speed", "-1");
  await page.getByLabel("Inspector").locator(".finding.error").waitFor();
  await type(page, "speed", "2");
  await page.locator(".finding.error").first().waitFor({ state: "detached" });
  const expected = graph
    .replace('"at": 1 }', '"at": 0.5 }')
    .replace('"at": 0.25', '"at": 0.8')
    .replace(`')" }]`, `')" }],\n      "speed": 2`);
  assert.equal(await saved(page, file), expected);
}

async function readFromAfar(page: Page): Promise<void> {
  await state(page, "shut").hover();
  await page.mouse.wheel(0, 300);
  await page.locator(".readout").getByText("A · loop").waitFor();
  await page.locator(".caption", { hasText: "[0.5, 0.6]" }).hover();
  await page.locator(".readout").getByText("[0.5, 0.6]").waitFor();
}

async function usePlugin(page: Page, file: string): Promise<void> {
  await button(page, "Edit").click();
  await state(page, "shut").click();
  await button(page, "Remove clip").click();
  await page.getByLabel("Add a field to the state").selectOption("controllers");
  await button(page, "Add to controllers").click();
  await page.getByLabel("form of controllers 0").selectOption({ label: "blink" });
  await page.getByLabel("Add a field to controllers 0").selectOption("pause");
  await page.getByLabel("form of pause").selectOption({ label: "pair" });
  await page.getByLabel("pause 2").waitFor();
  assert.match(await saved(page, file), /"type": "blink",\s+"pause": \[0.1, 1\]/);
}

test("the editor", async (tests) => {
  const browser = await launch();
  await tests.test("previews a route, requests a state and rewinds", () =>
    editing(browser, requestAndRewind),
  );
  await tests.test("edits a window, undoes, saves and reloads", () => editing(browser, editWindow));
  await tests.test("adds, connects, renames, groups and deletes states", () =>
    editing(browser, restructure),
  );
  await tests.test("moves blend points and events, and shows errors in place", () =>
    editing(browser, dragAndType),
  );
  await tests.test("shows small words large under the pointer", () =>
    editing(browser, readFromAfar),
  );
  const plugin = process.env.BLINK ?? "";
  await tests.test("makes forms for a plugin's controller", { skip: !plugin }, () =>
    editing(browser, usePlugin, ["--plugin", plugin]),
  );
  await browser.close();
});
