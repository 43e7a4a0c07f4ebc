// The program's own thread, so that a slow command never freezes the page.

import load, { type Program } from "program";
import type { Answer, Report, Request } from "./protocol.ts";

let program: Program | undefined;
let waiting: Request = { inputs: [] };
let hasStarted = false;
let timer: ReturnType<typeof setTimeout> | undefined;
let dueMs = Number.POSITIVE_INFINITY;

/** The file is gzipped by the build, so it is small even on a host that compresses nothing. */
async function instantiate(imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
  const response = await fetch(PROGRAM_FILE);
  if (!response.ok || !response.body) throw new Error(`${PROGRAM_FILE}: ${response.status}`);
  const code = response.body.pipeThrough(new DecompressionStream("gzip"));
  const typed = new Response(code, { headers: { "content-type": "application/wasm" } });
  return (await WebAssembly.instantiateStreaming(typed, imports)).instance;
}

function call(running: Program, request: Request): Answer {
  // JSON may spell half of a surrogate pair, which Rust's strings cannot hold.
  const whole = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.toWellFormed() : value;
  const letter = new TextEncoder().encode(JSON.stringify(request, whole));
  // Each call may grow the memory, which replaces HEAPU8.
  const place = running._keyglass_request(letter.length);
  running.HEAPU8.set(letter, place);
  const start = running._keyglass_answer();
  const reply = running.HEAPU8.subarray(start, running.HEAPU8.indexOf(0, start));
  return JSON.parse(new TextDecoder().decode(reply));
}

function turn(): void {
  dueMs = Number.POSITIVE_INFINITY;
  if (!program || !hasStarted) return;
  const [request, beganMs] = [waiting, performance.now()];
  waiting = { inputs: [] };
  try {
    const answer = call(program, request);
    const tookMs = performance.now() - beganMs;
    report({ answer, tookMs });
    wakeIn(answer.sleepMs - tookMs);
  } catch (error) {
    fail(error);
  }
}

/** Inputs that have queued up behind a slow turn all reach the next one, so Esc is felt. */
function wakeIn(ms: number): void {
  if (performance.now() + ms >= dueMs) return;
  dueMs = performance.now() + ms;
  clearTimeout(timer);
  timer = setTimeout(turn, ms);
}

function report(message: Report): void {
  postMessage(message);
}

function fail(error: unknown): void {
  report({ failure: String(error), hadLoaded: program !== undefined });
  program = undefined;
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if (data.start) [waiting.start, hasStarted] = [data.start, true];
  for (const input of data.inputs) waiting.inputs.push(input);
  wakeIn(0);
});

load({ instantiateWasm: (imports, done) => void instantiate(imports).then(done, fail) }).then(
  (loaded) => {
    program = loaded;
    wakeIn(0);
  },
  fail,
);
