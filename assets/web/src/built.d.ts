// What bundle.ts provides.

/** Each name has a hash of its file, so that a cache cannot mix two builds. */
declare const PROGRAM_FILE: string;
declare const WORKER_FILE: string;

declare module "*.css";

/** Emscripten's loader. */
declare module "program" {
  export interface Program {
    HEAPU8: Uint8Array;
    _keyglass_request(bytes: number): number;
    _keyglass_answer(): number;
  }
  export default function load(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<Program>;
}
