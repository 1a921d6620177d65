/** Builds the package into `dist/` and a tarball, and the page into `site/index.html`. */

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { type BuildOptions, buildSync } from "esbuild";
import ts from "typescript";

const TARGET = "wasm32-unknown-unknown";

function run(program: string, ...words: string[]): void {
  execFileSync(program, words, { stdio: "inherit", shell: process.platform === "win32" });
}

function buildModule(name: string, features: string[]): void {
  const folder = `generated/${name}`;
  run("cargo", "build", "--locked", "--release", "--lib", "--target", TARGET, "--target-dir", "target", ...features);
  const built = `target/${TARGET}/release/ninefold_wasm.wasm`;
  run("cargo", "run", "--locked", "--quiet", "--package", "bindgen", "--target-dir", "target", built, folder);
  const packed = readFileSync(`${folder}/packed.deflate`);
  writeFileSync(`${folder}/packed.js`, `export default "${packed.toString("base64")}";\n`);
  writeFileSync(`${folder}/packed.d.ts`, "declare const packed: string;\nexport default packed;\n");
}

function buildPackage(): void {
  const entryPoints = ["src/index.ts", "src/core.ts"];
  buildSync({ entryPoints, outdir: "dist", bundle: true, format: "esm", target: "es2022", external: ["fflate"] });
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const output = { noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: "src", outDir: "dist" };
  ts.createProgram(entryPoints, { ...options, ...output }).emit();
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${licence}`, licence);
  run("npm", "pack", "--silent");
}

function bundled(entry: string, options: BuildOptions = {}): string {
  const { outputFiles } = buildSync({ ...options, entryPoints: [entry], bundle: true, minify: true, write: false });
  return outputFiles.map((file) => file.text).join("");
}

/** It is one file, so that it also works straight from a disk. */
function buildPage(): void {
  const script = bundled("page/main.ts", { define: { WORKER: JSON.stringify(bundled("page/worker.ts")) } });
  const page = readFileSync("page/index.html", "utf8")
    .replace("<style></style>", () => `<style>${bundled("page/style.css")}</style>`)
    .replace("<script></script>", () => `<script>${script}</script>`);
  mkdirSync("site");
  writeFileSync("site/index.html", page);
}

for (const folder of ["generated", "dist", "site"]) rmSync(folder, { recursive: true, force: true });
buildModule("core", []);
buildModule("whole", ["--features", "whole"]);
buildPackage();
buildPage();
console.log("Built the package, and the page site/index.html. `npm run serve` serves it.");
