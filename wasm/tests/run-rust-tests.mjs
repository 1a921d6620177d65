// Cargo's runner for tests that were built for WebAssembly. They have no way to print, so a failure is
// a trap, whose stack names the test.

import { readFileSync } from "node:fs";

Error.stackTraceLimit = 100;
const module = new WebAssembly.Module(readFileSync(process.argv[2]));
const status = new WebAssembly.Instance(module).exports.main(0, 0);
console.log(`the tests ended with status ${status}`);
process.exit(status);
