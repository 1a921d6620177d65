/** Does the page's work, so that the page itself never waits. */

import { audit, check, draw, explain, generate, rate, read } from "../src/index.js";
import type { Job, News } from "./messages.js";

/** Only a worker has it. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const PIECE = 256 << 10;

function tell(news: News): void {
  postMessage(news);
}

/** Too few cells are no error, since someone may still be typing. */
function readTyped(text: string): string[] | undefined {
  try {
    return read(text, { name: "The puzzle" });
  } catch (error) {
    const cells = text.replace(/\s/g, "");
    if (!/^[\d.]{1,80}$/.test(cells)) throw error;
    tell({ kind: "progress", text: `So far it has ${cells.length} of 81 cells.`, share: cells.length / 81 });
    return undefined;
  }
}

function examine(text: string): void {
  const puzzles = readTyped(text);
  if (!puzzles) return;
  const [puzzle] = puzzles;
  if (puzzle === undefined) throw new Error("There is no grid in this text yet.");
  const which = puzzles.length > 1 ? `This is the first of ${puzzles.length} puzzles. ` : "";
  const { status, reason } = check(puzzle, { unique: true });
  const isNine = puzzle.length === 81;
  const found = isNine ? explain(puzzle, { pictures: true }) : undefined;
  const typos = found?.likely_typos.map(({ row, column, digit }) => `the ${digit} in row ${row}, column ${column}`);
  const verdicts = {
    solved: "The grid is full, and breaks no rule.",
    valid: "It is sound: it has exactly one solution.",
    invalid:
      `It is not sound (${reason}).` +
      (found?.conflict.length ? " The digits in rings conflict." : "") +
      (found?.differences.length ? " A second solution differs in the framed cells." : "") +
      (typos?.length ? ` The typo may be ${typos.join(", or ")}.` : ""),
  };
  const [svg, isRated] = [found?.svg ?? draw(puzzle, { solutions: true }), isNine && status === "valid"];
  tell({ kind: "verdict", isSound: status !== "invalid", text: which + verdicts[status], svg, isRated });
  if (!isRated) return;
  const { se, grade, se_technique } = rate(puzzle);
  const hardest = se_technique ? ` Its hardest step is ${se_technique}.` : "";
  tell({
    kind: "steps",
    grade: `Its grade is ${grade}: ${se?.toFixed(1)} on Sudoku Explainer's scale.${hardest}`,
    puzzle: draw(puzzle),
    // The links of chains can take megabytes, and are not shown.
    steps: explain(puzzle, { ladder: "se", pictures: true }).steps.map((step) => ({ ...step, branches: [] })),
  });
}

function auditFile({ file, columns }: Job & { kind: "audit" }): void {
  const reader = new FileReaderSync();
  let start = 0;
  const nextPiece = (): ArrayBuffer | null => {
    if (start >= file.size) return null;
    tell({ kind: "progress", text: `Reading ${file.name}…`, share: start / file.size });
    return reader.readAsArrayBuffer(file.slice(start, (start += PIECE)));
  };
  const onRated = (done: number, all: number): void => {
    tell({ kind: "progress", text: "Rating a sample…", share: done / all });
  };
  tell({ kind: "report", html: audit(nextPiece, { ...columns, name: file.name, maxFindings: 0, onRated }).html });
}

onmessage = ({ data: job }: MessageEvent<Job>): void => {
  try {
    if (job.kind === "puzzle") examine(job.text);
    else if (job.kind === "audit") auditFile(job);
    else {
      const { puzzle } = generate({ grade: "hard", symmetry: "rotate180" });
      tell({ kind: "example", text: puzzle.replace(/.{9}(?!$)/g, "$&\n") });
    }
  } catch (error) {
    tell({ kind: "error", text: error instanceof Error ? error.message : String(error) });
  }
  tell({ kind: "end" });
};
