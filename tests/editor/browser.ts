import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

export const segue = process.env.SEGUE ?? "segue";
export const examples = join(process.env.SEGUE_SOURCE ?? ".", "examples");

export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  });
}

/** Runs `body` in a new folder that holds `files`. */
export async function inFolder(
  files: Record<string, string>,
  body: (folder: string) => Promise<void>,
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "segue-"));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    await body(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs `body` on a page, which starts paused. It must not throw, or call another site. */
export async function onPage(
  browser: Browser,
  url: string,
  body: (page: Page) => Promise<void>,
): Promise<void> {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 900 },
    reducedMotion: "reduce",
  });
  page.setDefaultTimeout(120_000);
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    const isOwn = request.url().startsWith(url) || /^(data|blob):/.test(request.url());
    if (!isOwn) problems.push(request.url());
  });
  try {
    await page.goto(url);
    await body(page);
    assert.deepEqual(problems, []);
  } finally {
    await page.close();
  }
}

/** Waits until an element's whole text is `text`. */
export function reads(element: Locator, text: string): Promise<void> {
  return element.and(element.page().getByText(text, { exact: true })).waitFor();
}

/** A state's name in the drawing. */
export function state(page: Page, name: string): Locator {
  return page.locator("[data-state] > .title").and(page.getByText(name, { exact: true }));
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** Presses the middle of `handle`, and lets go at a fraction of the way across and down `area`. */
export async function drag(
  handle: Locator,
  area: Locator,
  across: number,
  down = 0.5,
): Promise<void> {
  const { mouse } = handle.page();
  await handle.hover();
  const box = await area.boundingBox();
  assert.ok(box);
  await mouse.down();
  await mouse.move(box.x + across * box.width, box.y + down * box.height, { steps: 2 });
  await mouse.up();
}
