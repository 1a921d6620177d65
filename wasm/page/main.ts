import { attendToFiles } from "./file.js";
import { attendToPuzzle } from "./puzzle.js";

attendToPuzzle();
attendToFiles();
