// Each function against the command.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";

import * as core from "../dist/core.js";
import * as whole from "../dist/index.js";
import { CLASH, DATASETS, PUZZLE, ROOT, SOLUTION, command } from "./support.mjs";

const TRAPS = whole.read(readFileSync(`${DATASETS}/traps.csv`));
const objects = (words, input) => command([...words, "--json"], input).trim().split("\n").map(JSON.parse);
const cells = (puzzles) => Uint8Array.from(puzzles.join(""), (cell) => Number(cell) || 0);
const only = (model, object) => Object.fromEntries(Object.keys(model).map((key) => [key, object[key]]));

for (const [name, { check, solve, generate }] of Object.entries({ core, whole })) {
  test(`${name} checks and solves as the command does`, () => {
    const verdicts = check(TRAPS, { unique: true });
    assert.deepEqual(verdicts, objects(["check", "--unique"], TRAPS.join("\n")).map((it) => only(verdicts[0], it)));
    const expected = objects(["solve"], TRAPS.join("\n")).map((it) => (it.reason ? null : it.solution));
    assert.deepEqual(solve(TRAPS), expected);
    assert.deepEqual(TRAPS.map((puzzle) => solve(puzzle)), expected);
    assert.deepEqual(solve(cells(TRAPS)), cells(expected.map((it) => it ?? "0".repeat(81))));
    assert.deepEqual(solve(runInNewContext("Uint8Array").from(cells([PUZZLE]))), cells([SOLUTION]));
    assert.deepEqual([solve([]), solve(new Uint8Array())], [[], new Uint8Array()]);
  });

  test(`${name} draws a seed unless it is given one`, () => {
    assert.deepEqual(generate({ seed: 7, clues: 36 }), { puzzle: PUZZLE, solution: SOLUTION });
    assert.notEqual(generate().puzzle, generate().puzzle);
  });

  test(`${name} throws at bad input, and goes on working`, () => {
    const calls = [
      [() => solve(PUZZLE.slice(1)), /^puzzles: grid has 80 cells/],
      [() => solve([PUZZLE, "?"]), /^puzzles\[1\]/],
      [() => solve([PUZZLE, 5]), /no string/],
      [() => check(), /must be a string/],
      [() => check(new Uint8Array(80)), /no multiple/],
      [() => check(new Uint8Array(162).fill(10, 100)), /^puzzles\[1\]: a cell is not 0 to 9/],
      [() => solve(PUZZLE, { uniqe: true }), /uniqe is none of unique/],
      [() => generate({ symmetry: "round" }), /none of none, rotate180/],
      [() => solve(PUZZLE, { unique: "false" }), /true or false/],
      [() => generate({ count: 1e12 }), /from 0 to 1000000/],
      [() => generate({ seed: -1 }), /whole number/],
      [() => generate({ clues: "..16" }), /fewer than 17/],
    ];
    for (let round = 0; round < 300; round += 1) {
      for (const [call, message] of calls) assert.throws(call, { name: "Error", message });
    }
    assert.equal(solve(PUZZLE), SOLUTION);
  });
}

test("a seed gives the puzzles of the command", () => {
  for (const [module, options] of [
    [core, { seed: 2n ** 64n - 1n, symmetry: "mirror", depth: "1..2" }],
    [whole, { seed: 1, grade: "hard", symmetry: "rotate180" }],
    [whole, { seed: 2, technique: "xy-wing", clues: "24..28" }],
    [whole, { seed: 3, size: 6 }],
    [whole, { seed: 4, size: 16, clues: 130, alphabet: "0-F" }],
  ]) {
    const words = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    const lines = command(["generate", "-n3", "--with-solution", "--to=jsonl", ...words]).trim().split("\n");
    assert.deepEqual(module.generate({ ...options, count: 3 }), lines.map(JSON.parse));
  }
});

test("counts, forms and other sizes", () => {
  assert.deepEqual(whole.count(cells([PUZZLE, CLASH, "0".repeat(81)]), { limit: 1e9 }), Float64Array.of(1, 0, 1e9));
  assert.equal(whole.count(new Uint8Array(16), { size: 4, limit: 999 })[0], 288);
  assert.equal(whole.solve("1..4.41.2..3.32."), "1234341221434321");
  assert.deepEqual(whole.canonical([PUZZLE, CLASH]), [command(["canon", PUZZLE]).trim(), null]);
  assert.throws(() => whole.solve("1".padEnd(16, ".")), /option size/);
  assert.throws(() => whole.rate("1..4.41.2..3.32."), /4x4/);
  assert.throws(() => whole.canonical(new Uint8Array(64), { size: 8 }), /8x8/);
});

test("ratings, explanations, hints and pictures are the command's", () => {
  const hard = TRAPS[1];
  const fields = ["se", "pearl", "grade", "se_technique", "te", "guesses", "minimal", "backdoor", "automorphisms"];
  for (const [own, words] of [
    [whole.rate(hard, { fields }), ["rate", `--fields=${fields}`, hard]],
    [whole.explain(hard, { ladder: "se" }), ["explain", "--ladder=se", hard]],
    [whole.explain(CLASH), ["explain", CLASH]],
    [whole.hint(hard, hard), ["hint", hard, hard]],
    [whole.hint(PUZZLE, CLASH), ["hint", PUZZLE, CLASH]],
  ]) {
    assert.ok(Object.keys(own).length > 5);
    assert.deepEqual(own, only(own, objects(words)[0]));
  }
  assert.deepEqual(whole.rate(hard, { fields: ["se"], seCap: 5 }), { se: Infinity });
  assert.equal(whole.draw(PUZZLE, { answers: CLASH }), command(["draw", PUZZLE, "--answers", CLASH]));
  assert.equal(whole.draw(TRAPS, { solutions: true }), command(["draw", "--solutions", ...TRAPS]));
});

test("text is read however it was saved, and in pieces of any size", () => {
  const csv = readFileSync(`${DATASETS}/answers.csv`);
  const expected = command(["convert"], csv).trim().split("\n");
  const packed = gzipSync(csv);
  let at = 0;
  const byteByByte = () => (at < packed.length ? packed.subarray(at, (at += 1)) : null);
  for (const text of [csv, `${csv}`, new Uint8Array(packed).buffer, byteByByte, Buffer.from(`\ufeff${csv}`, "utf16le")]) {
    assert.deepEqual(whole.read(text), expected);
  }
  assert.throws(() => whole.read(`${PUZZLE}\n12\n`, { name: "a.txt" }), /a.txt: line 2/);
  assert.deepEqual(whole.read(`${PUZZLE}\n12\n`, { skipMalformed: true }), [PUZZLE]);
  for (const start of ["PAR1", "ARROW1", "\x93NUMPY", "\x28\xb5\x2f\xfd", "\xfd7zXZ\0", "BZh9", "\xff\xff\xff\xff\x78\0\0\0"]) {
    assert.throws(() => whole.read(Buffer.from(start.padEnd(64, "\0"), "latin1")), /only the ninefold command/);
  }
  assert.throws(() => whole.audit(PUZZLE, { onRated: 3 }), /must be a function/);
  const own = new RangeError("mine");
  assert.throws(() => whole.audit(() => { throw own; }), (error) => error === own);
});

test("an audit is the command's", () => {
  const text = readFileSync(`${DATASETS}/traps.csv`);
  const { summary, html, ...report } = whole.audit(text, { name: "-", id: "trap", label: 2 });
  const words = ["audit", "--id=trap", "--label=2"];
  assert.deepEqual(report, JSON.parse(command([...words, "--json"], text)));
  assert.deepEqual([summary, html], [command(words, text), command([...words, "--html"], text)]);
  const capped = whole.audit(text, { against: TRAPS[0], maxFindings: 2 });
  assert.deepEqual([capped.findings.length, capped.counts.leak], [2, 1]);
});

test("the types name every technique", () => {
  const types = readFileSync(`${ROOT}/src/types.ts`, "utf8").match(/type Technique =([^;]*)/)[1];
  const message = `technique: "" is none of ${types.match(/(?<=")[a-z-]+/g).join(", ")}`;
  assert.throws(() => whole.generate({ technique: "" }), { message });
});
