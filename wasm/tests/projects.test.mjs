// The tarball in fresh projects.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { build, createServer, preview } from "vite";

import { PUZZLE, ROOT, SOLUTION, browser, project } from "./support.mjs";

const TYPED = `
import { count, generate, rate, solve, type Grade } from "ninefold";
import * as core from "ninefold/core";
const one: string | null = solve(generate().puzzle);
const many: Uint8Array = core.solve(new Uint8Array(81));
const counts: number[] = count(generate({ count: 2, grade: "easy..hard" }).map((it) => it.puzzle));
const grade: Grade | null = rate("").grade;
// @ts-expect-error That field was not asked for.
rate("").te;
// @ts-expect-error The core has no grades.
core.generate({ grade: "easy" });
export { one, many, counts, grade };`;

function examples(page) {
  return Array.from(readFileSync(`${ROOT}/${page}`, "utf8").matchAll(/```js\n(.*?)```/gs), (match) => match[1]);
}

test("Node runs the examples of the manual, and TypeScript knows the types", () => {
  const all = ["README.md", "../README.md", "../docs/javascript.md"].flatMap(examples);
  assert.ok(all.length > 3);
  const strict = (code) => `console.assert = (holds) => { if (!holds) throw new Error("failed"); };\n${code}`;
  const cwd = project({ "typed.ts": TYPED, ...Object.fromEntries(all.map((code, nth) => [`${nth}.js`, strict(code)])) });
  all.forEach((_, nth) => execFileSync("node", [`${nth}.js`], { cwd }));
  const tsc = `${ROOT}/node_modules/typescript/bin/tsc`;
  execFileSync("node", [tsc, "--strict", "--noEmit", "--module", "nodenext", "typed.ts"], { cwd, stdio: "inherit" });
});

test("Vite serves and builds it with no configuration, in a page and in a worker", async () => {
  const root = project({
    "index.html": '<!DOCTYPE html><script type="module" src="main.js"></script>',
    "main.js": `
      import { generate, solve } from "ninefold/core";
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => { document.title = solve(generate({ seed: 7, clues: 36 }).puzzle) + data; };`,
    "worker.js": `import { rate } from "ninefold"; postMessage(rate("${PUZZLE}").grade);`,
  });
  const [launched, config] = [await browser(), { root, logLevel: "warn" }];
  await build(config);
  for (const server of [await (await createServer(config)).listen(), await preview(config)]) {
    try {
      const page = await launched.newPage();
      await page.goto(server.resolvedUrls.local[0]);
      await page.waitForFunction((title) => document.title === title, `${SOLUTION}easy`);
    } finally {
      await server.close();
    }
  }
  const main = readdirSync(`${root}/dist/assets`).find((name) => name.startsWith("index"));
  assert.ok(gzipSync(readFileSync(`${root}/dist/assets/${main}`)).length < 100_000);
});
