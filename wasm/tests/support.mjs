import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "..");
export const DATASETS = resolve(ROOT, "../datasets");
export const PUZZLE = "....8653.6935..2.4852.4...6..895...2.7..2..4.12.87...59.7........47.56.3.15......";
export const SOLUTION = "741286539693517284852349176438951762579623841126874395967132458284795613315468927";
export const CLASH = "11".padEnd(81, ".");

/** The output of the command, which NINEFOLD names. */
export function command(words, input) {
  const done = spawnSync(process.env.NINEFOLD ?? "ninefold", words, { input, encoding: "utf8", maxBuffer: 1 << 30 });
  if (done.error) throw done.error;
  return done.stdout;
}

/** A folder with these files, which goes when the tests have ended. */
export function folder(files) {
  const path = mkdtempSync(join(tmpdir(), "ninefold-"));
  after(() => rmSync(path, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(path, name), content);
  return path;
}

/** A fresh project that has installed the tarball. */
export function project(files) {
  const path = folder({ "package.json": '{ "type": "module" }', ...files });
  const tarball = join(ROOT, readdirSync(ROOT).find((name) => name.endsWith(".tgz")));
  execFileSync("npm", ["install", "--silent", "--no-audit", "--no-fund", "--prefer-offline", tarball], { cwd: path });
  return path;
}

export async function browser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const launched = await chromium.launch({ executablePath });
  after(() => launched.close());
  return launched;
}
