/** What the page and its workers say to each other. */

import type { Step } from "../src/types.js";

export type Job =
  | { kind: "example" }
  | { kind: "puzzle"; text: string }
  | { kind: "audit"; file: File; columns: { column?: string; id?: string; label?: string } };

export type News =
  | { kind: "example"; text: string }
  | { kind: "verdict"; isSound: boolean; text: string; svg: string; isRated: boolean }
  | { kind: "steps"; grade: string; puzzle: string; steps: Step[] }
  | { kind: "progress"; text: string; share: number }
  | { kind: "report"; html: string }
  | { kind: "error"; text: string }
  | { kind: "end" };
