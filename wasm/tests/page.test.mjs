// The page, in Chromium. If SCREENSHOTS names a folder, that gets a picture of each state.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { CLASH, DATASETS, PUZZLE, ROOT, browser, command, folder } from "./support.mjs";

const launched = await browser();
const traps = readFileSync(`${DATASETS}/traps.csv`, "utf8").replace("one clue", "<img src=x onerror=alert(1)>");
const files = folder({
  "traps.csv.gz": gzipSync(traps),
  "million.txt": command(["shuffle", "--copies=2000", `${DATASETS}/easy.txt`]),
  "table.parquet": "PAR1".padEnd(64, "\0"),
});

/** Runs `use` on the page, which must ask for nothing and have nothing to complain of. */
async function visit(name, settings, use) {
  const [page, events] = [await launched.newPage(settings), []];
  page.on("request", (request) => request.url().startsWith("blob:") || events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  const url = pathToFileURL(`${ROOT}/site/index.html`).href;
  await page.goto(url);
  await use(page, (id, text) => page.locator(id, { hasText: text }).waitFor());
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.deepEqual(events, [url]);
  await page.close();
}

for (const [name, width, colorScheme] of [["desktop", 1200, "light"], ["phone", 360, "dark"]]) {
  const settings = { viewport: { width, height: 800 }, colorScheme };

  test(`a puzzle is typed and stepped through by keyboard on a ${name}`, () =>
    visit(`puzzle-${name}`, settings, async (page, shows) => {
      await page.keyboard.press("Tab");
      await page.keyboard.insertText(CLASH);
      await shows("#verdict", "row 1 has two 1s");
      await page.fill("#puzzle", PUZZLE.slice(1));
      await shows("#verdict", "80 of 81 cells");
      await page.fill("#puzzle", `${PUZZLE}12`);
      await shows("#verdict", "83 cells");
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      await shows("#grade", "Its grade is hard");
      await page.fill("#puzzle", command(["convert", "--to=pretty", PUZZLE]));
      await shows("#grade", "Its grade is easy");
      for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter", "Enter", "Shift+Tab", "ArrowRight"]) await page.keyboard.press(key);
      await shows("#reason", "Step 2 of 45");
      assert.equal(await page.locator("#picture .filled text").count(), 2);
      const paper = await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
      assert.equal(paper === "rgb(255, 255, 255)", colorScheme === "light");
    }));

  test(`a dropped file gets the command's report on a ${name}`, () =>
    visit(`report-${name}`, settings, async (page, shows) => {
      await page.click("summary");
      await page.fill("#id", "trap");
      await page.evaluate((bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], "-"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      }, [...readFileSync(`${files}/traps.csv.gz`)]);
      await shows("#status", "done");
      const inner = (html) => new DOMParser().parseFromString(html, "text/html").querySelector(".ninefold").innerHTML;
      assert.equal(await page.innerHTML("#report"), await page.evaluate(inner, command(["audit", "--html", "--id=trap"], traps)));
      assert.equal(await page.locator("img").count(), 0);
    }));
}

test("a million puzzles leave the page working, and can be cancelled", () =>
  visit("million", {}, async (page, shows) => {
    await page.setInputFiles("#file", `${files}/million.txt`);
    await page.waitForFunction(() => document.querySelector("progress").value > 0);
    await page.fill("#puzzle", PUZZLE);
    await shows("#verdict", "exactly one solution");
    await page.click("#cancel");
    await shows("#status", "cancelled");
    await page.setInputFiles("#file", `${files}/table.parquet`);
    await shows("#status", "only the ninefold command reads it");
    await page.setInputFiles("#file", `${files}/traps.csv.gz`);
    await shows("#report", "of 21 records");
  }));
