// Runs the module whose path is given, and fails unless it judged rows and all passed.
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const start = instance.exports.judge_smoke_rows();
const bytes = new Uint8Array(instance.exports.memory.buffer, start);
const report = new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
console.log(`wasm32: ${report}`);
process.exitCode = /^[1-9]\d* passed, 0 failed$/.test(report) ? 0 : 1;
