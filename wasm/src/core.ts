/** The part of ninefold that checks, solves and generates 9x9 puzzles, for an app that must load quickly. */

import * as glue from "../generated/core/glue.js";
import packed from "../generated/core/packed.js";
import { loader } from "./load.js";
import type * as T from "./types.js";

export type * from "./types.js";

const loaded = loader(packed, glue.initSync);

/** Says whether each puzzle is solved, valid or invalid, and why. */
export const check: <P extends T.Puzzles>(puzzles: P, options?: T.CheckOptions) => T.Each<P, T.Verdict> =
  loaded(glue.check);

/** Finds a solution of each puzzle. */
export const solve: <P extends T.Puzzles>(puzzles: P, options?: T.SolveOptions) => T.Grids<P> = loaded(glue.solve);

/** Makes a puzzle that has exactly one solution, or an array of `count` such. */
export const generate: T.Generate<T.GenerateOptions> = loaded(glue.generate);
