import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, drag, examples, inFolder, launch, onPage, reads, segue, state } from "./browser";

const markup = "<img src=x onerror=fail()><script>";
const files = {
  "g.graph.json": JSON.stringify({
    clips: { [`</script>${markup}`]: { duration: 1 } },
    states: [{ name: markup, clip: `</script>${markup}`, loop: true }],
  }),
  "bad.scenario": `graph g.graph.json\nwait 0.5\nexpect weight "</script>${markup}" 0\nwait 1\n`,
  "good.scenario": `graph g.graph.json\nexpect state "${markup}"\n`,
};

test("replays", async (tests) => {
  const browser = await launch();
  await tests.test("scrubbing moves the states, the route and the character", () =>
    inFolder({}, async (folder) => {
      const html = join(folder, "visitor.html");
      const run = spawnSync(segue, [
        "run",
        join(examples, "visitor/visitor.scenario"),
        "--html",
        html,
      ]);
      assert.equal(run.status, 0, String(run.stderr));
      await onPage(browser, pathToFileURL(html).href, async (page) => {
        await page.locator('[data-figure="mesh"]').waitFor();
        const figure = (): Promise<Buffer> =>
          page.locator(".character canvas").screenshot({ style: ".mix { display: none }" });
        const standing = await figure();
        await page.getByRole("button", { name: "request bench/rest" }).click();
        await page.getByText("ETA ≈1.50 s").first().waitFor();
        const timeline = page.getByLabel("Timeline");
        await drag(timeline, timeline, 0.3);
        await reads(page.locator('[data-current="body"]'), "sitting");
        await reads(page.locator(".current > .title"), "sitting");
        assert.notDeepEqual(await figure(), standing);
      });
    }),
  );

  await tests.test(
    "each failed test gets a page that opens at the failure, with names as text",
    () =>
      inFolder(files, async (folder) => {
        const run = spawnSync(segue, ["test", ".", "--fps", "1", "--html", "pages"], {
          cwd: folder,
        });
        assert.equal(run.status, 1);
        assert.deepEqual(readdirSync(join(folder, "pages")), ["bad.html"]);
        await onPage(browser, pathToFileURL(join(folder, "pages/bad.html")).href, async (page) => {
          await reads(page.getByLabel("Time", { exact: true }), "0.50 s");
          await page.getByText("1 failed").waitFor();
          await state(page, markup).waitFor();
          assert.equal(await page.locator("img").count(), 0);
          await button(page, "Step").click();
          await reads(page.getByLabel("Time", { exact: true }), "1.50 s");
        });
      }),
  );
  await browser.close();
});
