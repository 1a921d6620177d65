/** All of ninefold. Bad input throws an `Error`, and a puzzle that breaks the rules is a result. */

import * as glue from "../generated/whole/glue.js";
import packed from "../generated/whole/packed.js";
import { loader } from "./load.js";
import type * as T from "./types.js";

export type * from "./types.js";

const loaded = loader(packed, glue.initSync);

/** Says whether each puzzle is solved, valid or invalid, and why. */
export const check: <P extends T.Puzzles>(
  puzzles: P,
  options?: T.CheckOptions & T.SizeOptions,
) => T.Each<P, T.Verdict> = loaded(glue.check);

/** Finds a solution of each puzzle. */
export const solve: <P extends T.Puzzles>(puzzles: P, options?: T.SolveOptions & T.SizeOptions) => T.Grids<P> =
  loaded(glue.solve);

/** Counts each puzzle's solutions, up to `limit`, which is 2 by default. */
export const count: <P extends T.Puzzles>(
  puzzles: P,
  options?: { limit?: number } & T.SizeOptions,
) => P extends Uint8Array ? Float64Array : T.Each<P, number> = loaded(glue.count);

/** Makes a puzzle that has exactly one solution, or an array of `count` such. */
export const generate: T.Generate<T.GenerateOptions & T.RatedOptions & T.SizeOptions> = loaded(glue.generate);

/** Says how hard each 9x9 puzzle is. The hardest take seconds, unless `seCap` stops the work. */
export const rate: <P extends T.Puzzles, Field extends keyof T.Rating = T.UsualField>(
  puzzles: P,
  options?: { fields?: readonly Field[]; seCap?: number },
) => T.Each<P, Pick<T.Rating, Field>> = loaded(glue.rate);

/** Names the wrong cells of a player's board, or else the easiest next step. */
export const hint: <P extends T.Puzzles>(
  puzzles: P,
  boards: T.Puzzles,
  options?: { ladder?: T.Ladder },
) => T.Each<P, T.Hint> = loaded(glue.hint);

/** Gives the steps that solve each 9x9 puzzle, or says why there are none. */
export const explain: <P extends T.Puzzles>(
  puzzles: P,
  options?: { ladder?: T.Ladder; pictures?: boolean },
) => T.Each<P, T.Explanation> = loaded(glue.explain);

/** Gives a form of each puzzle that all its isomorphs share. */
export const canonical: <P extends T.Puzzles>(
  puzzles: P,
  options?: { by?: "puzzle" | "solution" } & T.SizeOptions,
) => T.Grids<P> = loaded(glue.canonical);

/** Draws one puzzle as SVG, or many as an HTML page to print. */
export const draw: (puzzles: T.Puzzles, options?: T.DrawOptions) => string = loaded(glue.draw);

/** Finds the puzzles in a text of any layout. A malformed record throws, unless it is to be skipped. */
export const read: (text: T.Text, options?: T.TextOptions & { skipMalformed?: boolean }) => string[] =
  loaded(glue.read);

/** Says whether a collection is sound, and what is wrong with it. */
export const audit: (text: T.Text, options?: T.AuditOptions) => T.Report = loaded(glue.audit);
