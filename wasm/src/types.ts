/** Types of the values that go in and come out. `docs/javascript.md` is the manual. */

/** One puzzle as a string, many as strings, or many as bytes with one for each cell and 0 for a blank. */
export type Puzzles = string | readonly string[] | Uint8Array;

/** One result for one string, and else one for each puzzle. */
export type Each<P extends Puzzles, R> = P extends string ? R : R[];

/** Grids in the form of the puzzles. Where there is none, that is null, or all zeros among bytes. */
export type Grids<P extends Puzzles> = P extends Uint8Array ? Uint8Array : Each<P, string | null>;

/** A value, or a range that includes both ends, such as "3..5", "3.." or "..5". */
export type Range<T extends string | number> = T | `${T}..${T}` | `${T}..` | `..${T}`;

export type Grade = "easy" | "medium" | "hard" | "diabolical" | "extreme" | "hardest";
export type Symmetry = "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal";
export type Ladder = "basic" | "se";

/** A technique on the scale of Sudoku Explainer. */
export type Technique =
  | "last-cell" | "hidden-single" | "direct-pointing" | "direct-hidden-pair" | "naked-single"
  | "direct-hidden-triple" | "pointing" | "claiming" | "naked-pair" | "x-wing" | "hidden-pair"
  | "naked-triple" | "swordfish" | "hidden-triple" | "xy-wing" | "xyz-wing" | "unique-loop"
  | "naked-quad" | "jellyfish" | "hidden-quad" | "bug" | "aligned-pair" | "x-cycle" | "y-cycle"
  | "x-chain" | "cycle" | "forcing-chain" | "aligned-triple" | "nishio" | "multiple-chains"
  | "dynamic-chains" | "nested-chains";

/** The size of a string is told from its content. Bytes are 9x9 unless a size is named. */
export interface SizeOptions {
  size?: 4 | 6 | 8 | 9 | 12 | 16;
  /** The rows and columns of a box, such as "3x2". */
  box?: `${number}x${number}`;
  alphabet?: "1-G" | "0-F" | "A-P" | "1-16";
}

export interface SolveOptions {
  /** Rejects a puzzle that has more than one solution. */
  unique?: boolean;
}

export interface CheckOptions extends SolveOptions {
  /** Only looks for repeated digits. */
  rulesOnly?: boolean;
}

export interface Verdict {
  readonly status: "solved" | "valid" | "invalid";
  /** Why it is invalid, in words. It is empty otherwise. */
  readonly reason: string;
  readonly code: "" | "duplicate" | "no-digit" | "no-place" | "no-solution" | "multiple-solutions";
}

export interface GenerateOptions {
  /** The same seed gives the same puzzles as the command does. Without one, each call gives new ones. */
  seed?: number | bigint;
  /** Without this, no clue can be removed. */
  clues?: Range<number>;
  symmetry?: Symmetry;
  /** How many guesses it takes beyond singles. A puzzle of depth 0 needs singles alone. */
  depth?: Range<number>;
}

export interface RatedOptions {
  /** Puzzles above "diabolical" are rare, so a search for one takes long, and may give up. */
  grade?: Range<Grade>;
  /** The score of the hardest step, on the scale of Sudoku Explainer. */
  se?: Range<number>;
  /** The technique of the hardest step. */
  technique?: Technique;
}

export interface Generated {
  puzzle: string;
  solution: string;
}

export interface Generate<Options> {
  (options: Options & { count: number }): Generated[];
  (options?: Options): Generated;
}

/** A field is null where it is undefined, as most are without exactly one solution. */
export interface Rating {
  clues: number;
  /** 2 stands for several. */
  solutions: 0 | 1 | 2;
  /** Like `pearl` and `diamond`, it is Infinity above `seCap`. */
  se: number | null;
  grade: Grade | null;
  se_technique: Technique | null;
  pearl: number | null;
  diamond: number | null;
  minimal: boolean | null;
  depth: number | null;
  /** The hardest basic technique, which is "guess" beyond triples. */
  technique: string | null;
  backdoor: number | null;
  te: number | null;
  guesses: number | null;
  automorphisms: number | null;
}

export type UsualField = "clues" | "solutions" | "se" | "grade" | "se_technique";

/** Both count from 1. */
export interface Place {
  row: number;
  column: number;
}

export interface Mark extends Place {
  digit: number;
}

export interface Step {
  technique: Technique | "locked-candidates" | "guess";
  /** What it does and why, in words. */
  text: string;
  placed: Mark | null;
  removed: Mark[];
  units: string[];
  cells: Place[];
  digits: number[];
  /** These two are for the ladder "se". */
  score?: number;
  branches?: (Mark & { holds: boolean; causes: number[]; technique: Technique | null })[][];
  /** The board at this step, if `pictures` was given. */
  svg?: string;
}

export interface Explanation extends Verdict {
  grid: string;
  /** None, the only one, or two of several. */
  solutions: string[];
  steps: Step[];
  conflict: Mark[];
  likely_typos: Mark[];
  differences: Mark[];
  /** These three are for the ladder "se". */
  se?: number;
  pearl?: number;
  diamond?: number;
  /** Its solution, its conflict or its differences, if `pictures` was given. */
  svg?: string;
}

export interface Hint extends Omit<Verdict, "status"> {
  /** It is "valid" if the board is right so far, and "invalid" if the puzzle itself is not sound. */
  status: "wrong" | "valid" | "solved" | "invalid";
  text: string;
  wrong: (Mark & { right: number; text: string })[];
  /** The easiest step, and any further ones that it takes to place a digit. */
  steps: Step[];
}

export interface DrawOptions extends SizeOptions {
  /** They are filled in, and their mistakes are struck out. */
  answers?: Puzzles;
  solutions?: boolean;
  caption?: string | readonly string[];
  /** The puzzles on a printed sheet. */
  perPage?: number;
  /** Makes a page even of one puzzle. */
  html?: boolean;
}

/** The content of a file, plain or gzipped, or a function that gives its next piece and then null. */
export type Text = Piece | (() => Piece | null | undefined);
type Piece = string | Uint8Array | ArrayBuffer;

/** The name of a field, or its position from 1. */
export type Column = string | number;

export interface TextOptions extends SizeOptions {
  /** What messages call the text. */
  name?: string;
  column?: Column;
  layout?: "line" | "block" | "matrix" | "numbered" | "json" | "xml" | "text";
}

export interface AuditOptions extends TextOptions {
  id?: Column;
  label?: Column;
  answers?: Column;
  against?: Text;
  /** Kinds that are no findings in this collection. */
  ignore?: readonly Fault[];
  /** How many puzzles are rated. It is 1000 by default. */
  sample?: number | "all";
  /** Keeps only the first so many `findings`. All are still counted. */
  maxFindings?: number;
  onRated?: (done: number, all: number) => void;
}

export type Fault =
  | "malformed" | "invalid" | "multiple-solutions" | "wrong-answer" | "exact-duplicate" | "isomorph"
  | "same-solution" | "leak";

export interface Location {
  file: string;
  line: number;
  /** Its number in the file. */
  puzzle: number;
  id?: string;
}

export interface Finding extends Location {
  kind: Fault;
  reason: string;
  /** The record that it repeats or leaks from. */
  other: Location | null;
  grid: string | null;
}

export interface Report {
  format_version: number;
  is_sound: boolean;
  findings: Finding[];
  counts: Record<Fault, number>;
  records: number;
  sound: number;
  answers_checked: number;
  sizes: Record<string, number>;
  clues: Record<string, number>;
  symmetries: Record<Symmetry, number>;
  ratable: number;
  rated: number;
  grades: Record<string, number>;
  labels: {
    groups: { label: string; grades: number[] }[];
    odd_label: string | null;
    left_out: number;
    agreement: number | null;
    mismatches: (Location & { label: string; se: number; grade: string; reason: string; grid: string })[];
  } | null;
  notes: string[];
  /** What the command prints. */
  summary: string;
  /** What the command writes to a page. */
  html: string;
}
