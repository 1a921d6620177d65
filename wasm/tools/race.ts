/**
 * Usage: npm run race -- NINEFOLD FILE...
 *
 * Gives the sizes of the built package, and times it on each file of 9x9 puzzles: in batches against the
 * program NINEFOLD on AVX2, and with one call for each puzzle against two other packages. The sides take
 * turns, and the best turn counts.
 */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

import { SudokuSolver } from "@algorithm.ts/sudoku";
import { buildSync } from "esbuild";
import { solve as solveByCore } from "sudoku-core";

import { count, read, solve } from "../src/index.js";

const TURNS = 7;
const TURN_MILLISECONDS = 300;
/** The puzzles that each side solves one by one. */
const SAMPLE = 200;

/** What an app loads, with everything that it needs. */
function gzippedSize(entry: string): number {
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, minify: true, format: "esm", write: false });
  return gzipSync(outputFiles.map((file) => file.text).join("")).length;
}

/** The microseconds for each of so many puzzles. */
function time(puzzles: number, work: () => unknown): number {
  const start = performance.now();
  let passes = 0;
  do {
    work();
    passes += 1;
  } while (performance.now() - start < TURN_MILLISECONDS);
  return (1000 * (performance.now() - start)) / (passes * puzzles);
}

function best(sides: (() => number)[]): number[] {
  const turns = Array.from({ length: TURNS }, () => sides.map((side) => side()));
  return sides.map((_, nth) => Math.min(...turns.map((turn) => turn[nth] ?? NaN)));
}

function digits(puzzle: string): number[] {
  return Array.from(puzzle, (cell) => Number(cell) || 0);
}

function raceBatches(program: string, file: string, puzzles: string[]): string {
  const cells = Uint8Array.from(puzzles.flatMap(digits));
  const words = ["bench", "--json", "--runs=3", "--backend=avx2", "--jobs=1", file];
  const [native = NaN, own = NaN] = best([
    () => JSON.parse(execFileSync(program, words, { encoding: "utf8" })).corpora[0].ns_per_puzzle / 1000,
    () => time(puzzles.length, () => count(cells)),
  ]);
  return `${own.toPrecision(3)} | ${native.toPrecision(3)} | ${(own / native).toFixed(1)}x`;
}

/** The others get their puzzles in their own forms, which are made outside the timed part. */
function raceCalls(puzzles: string[]): string {
  const boards = puzzles.map((puzzle) => digits(puzzle).map((digit) => digit || null));
  const fromZero = puzzles.map((puzzle) => digits(puzzle).map((digit) => digit - 1));
  const [links, found] = [new SudokuSolver({ childMatrixWidth: 3 }), Array<number>(81).fill(0)];
  const sides: ((nth: number) => string | null | undefined | (number | null)[])[] = [
    (nth) => solve(puzzles[nth] ?? ""),
    (nth) => solveByCore([...(boards[nth] ?? [])]).board,
    (nth) => (links.solve(fromZero[nth] ?? [], found) ? found.map((digit) => digit + 1) : null),
  ];
  const times = best(sides.map((side) => () => time(puzzles.length, () => puzzles.forEach((_, nth) => side(nth)))));
  const cells = sides.map((side, nth) => {
    const solved = puzzles.filter((puzzle, at) => [...(side(at) ?? [])].join("") === solve(puzzle)).length;
    const [own = NaN, theirs = NaN] = [times[0], times[nth]];
    return `${theirs.toPrecision(3)} (${(theirs / own).toFixed(0)}x, solves ${solved} of ${puzzles.length})`;
  });
  return cells.join(" | ");
}

const [program, ...files] = process.argv.slice(2);
if (program === undefined) throw new Error("usage: npm run race -- NINEFOLD FILE...");
console.log(`Gzipped: core ${gzippedSize("dist/core.js")} bytes, whole ${gzippedSize("dist/index.js")} bytes\n`);
console.log("| µs a puzzle | Batch | Native | Ratio | One call | sudoku-core | @algorithm.ts/sudoku |");
for (const file of files) {
  const puzzles = read(readFileSync(file));
  const sample = puzzles.filter((_, nth) => nth % Math.ceil(puzzles.length / SAMPLE) === 0);
  console.log(`| ${basename(file)} | ${raceBatches(program, file, puzzles)} | ${raceCalls(sample)} |`);
}
