// The last part of `build`: makes target/site/ from the compiled program and this folder.

import { createHash } from "node:crypto";
import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, resolve } from "node:path";
import { gzipAsync } from "@gfx/zopfli";
import { type BuildOptions, build } from "esbuild";
import subsetFont from "subset-font";
import { compress } from "wawoff2";

const [SITE, COMPILED] = [resolve("../../target/site"), resolve("../../target/wasm")];
const [HANGUL, HANGUL_FOR_WEB] = ["../fonts/KeyglassHangul.ttf", `${COMPILED}/hangul.woff2`];
/** Latin letters; punctuation, arrows, signs, boxes and shapes; ticks. Others are the system's. */
const SCREEN_CHARACTERS: [number, number][] = [
  [0x20, 0x17f],
  [0x2010, 0x20ac],
  [0x2190, 0x2265],
  [0x22ee, 0x22ef],
  [0x2500, 0x25ff],
  [0x2713, 0x2718],
];
const LOCALES = "../locales";

/** The name ends in `.bin`, because some servers would unpack a `.gz` on the way. */
async function packProgram(): Promise<string> {
  const packed = await gzipAsync(readFileSync(`${COMPILED}/program.wasm`), { numiterations: 1 });
  const name = `program-${createHash("sha256").update(packed).digest("hex").slice(0, 8)}.bin`;
  writeFileSync(`${SITE}/${name}`, packed);
  return name;
}

async function convertHangul(): Promise<void> {
  const changedMs = (path: string): number =>
    statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changedMs(HANGUL_FOR_WEB) > changedMs(HANGUL)) return;
  writeFileSync(HANGUL_FOR_WEB, await compress(readFileSync(HANGUL)));
}

async function trimScreenFont(weight: number): Promise<void> {
  const whole = `node_modules/@fontsource/dejavu-mono/files/dejavu-mono-latin-${weight}-normal.woff2`;
  const codes = SCREEN_CHARACTERS.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, index) => first + index),
  );
  const trimmed = await subsetFont(readFileSync(whole), String.fromCodePoint(...codes));
  writeFileSync(`${COMPILED}/mono-${weight}.woff2`, trimmed);
}

/** Returns what gives the name of the output that has an extension. */
async function bundle(options: BuildOptions): Promise<(extension: string) => string> {
  const { metafile } = await build({
    ...options,
    bundle: true,
    minify: true,
    metafile: true,
    outdir: SITE,
    entryNames: "[name]-[hash]",
    loader: { ".woff2": "file" },
  });
  const names = Object.keys(metafile.outputs).map((path) => basename(path));
  return (extension) => names.find((name) => name.endsWith(extension)) ?? "";
}

/** A message in every language, for when the program is not there to choose one. */
function inEachLanguage(name: string): string {
  const spans = readdirSync(LOCALES).map((language) => {
    const catalogue = readFileSync(`${LOCALES}/${language}/page.ftl`, "utf8");
    const text = new RegExp(`^page-${name} = ([^<&{\n]+)$`, "m").exec(catalogue)?.[1];
    if (!text) throw new Error(`page-${name} is not one plain line in ${language}`);
    return `<span lang="${language}">${text}</span>`;
  });
  return spans.join("");
}

rmSync(SITE, { recursive: true, force: true });
mkdirSync(SITE, { recursive: true });
await convertHangul();
for (const weight of [400, 700]) await trimScreenFont(weight);
const worker = await bundle({
  entryPoints: ["src/worker.ts"],
  alias: { program: `${COMPILED}/program.js` },
  define: { PROGRAM_FILE: JSON.stringify(await packProgram()) },
});
const main = await bundle({
  entryPoints: ["src/main.ts"],
  format: "esm",
  define: { WORKER_FILE: JSON.stringify(worker(".js")) },
});
const files: Record<string, string> = { script: main(".js"), style: main(".css") };
const fill = (_: string, name: string): string => files[name] ?? inEachLanguage(name);
writeFileSync(
  `${SITE}/index.html`,
  readFileSync("index.html", "utf8").replace(/%([a-z-]+)%/g, fill),
);
copyFileSync("icon.svg", `${SITE}/icon.svg`);
console.log(`The site is in ${SITE}`);
