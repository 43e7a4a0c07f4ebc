// Writes the notices of all that one build embeds: node notices.ts TARGET FILE

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

interface Crate {
  name: string;
  version: string;
  license: string | null;
  authors: string[];
  manifest_path: string;
}

interface Notice {
  subject: string;
  text: string;
}

const ROOT = resolve(import.meta.dirname, "../..");
const BROWSER = "wasm32-unknown-emscripten";
/** None of these asks more of a binary than that it carries the notice. */
const PERMITTED = new Set([
  ...["MIT", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "ISC", "Zlib", "Unlicense"],
  ...["Unicode-3.0", "OFL-1.1", "Ubuntu-font-1.0", "Bitstream-Vera"],
]);
const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;

const read = (...path: string[]): string =>
  readFileSync(resolve(ROOT, ...path), "utf8")
    .replaceAll("\r\n", "\n")
    .trim();

const run = (program: string, ...words: string[]): string =>
  execFileSync(program, words, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 });

function licencesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => read(folder, entry.name));
}

function isPermitted(expression: string): boolean {
  const choices = (part: string): string[] => part.replace(/[()]/g, "").split(/ OR |\//);
  return expression.split(" AND ").every((part) => choices(part).some((it) => PERMITTED.has(it)));
}

/** The crates whose code is linked into the program. Macros and build scripts leave none. */
function linkedCrates(all: Crate[], target: string): Crate[] {
  const features = target === BROWSER ? ["--no-default-features"] : [];
  const options = ["--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--color=never"];
  const tree = run("cargo", "tree", ...options, `--target=${target}`, ...features);
  const listed = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ").trim()));
  return all.filter(
    ({ name, version }) => name !== "keyglass" && listed.has(`${name} v${version}`),
  );
}

function ofCrate({ name, version, license, authors, manifest_path }: Crate): Notice[] {
  const subject = `${name} ${version} (${license})`;
  if (!isPermitted(license ?? ""))
    throw new Error(`${subject} has a licence that is not permitted`);
  const texts = licencesIn(dirname(manifest_path));
  if (texts.length > 0) return texts.map((text) => ({ subject, text }));
  if (!license?.includes("MIT")) throw new Error(`${subject} has no licence file`);
  const text = `Copyright (c) ${authors.join(", ")}\n\n${read("assets/notices/mit.txt")}`;
  return [{ subject, text }];
}

function ofLua(folder: string): Notice {
  const text = /Copyright \(C\) [\d-]+ Lua\.org, PUC-Rio\. +All rights.*?SOFTWARE\.\n\*\*/s.exec(
    read(folder, "lua-5.1.5/lua.h"),
  )?.[0];
  if (!text) throw new Error("lua.h has no notice");
  return { subject: "Lua 5.1.5", text: text.replace(/^\*+ ?/gm, "").trim() };
}

function ofPictureFonts(folderOf: (name: string) => string): Notice[] {
  const openFontLicense = read(folderOf("epaint_default_fonts"), "fonts/OFL.txt");
  const underIt = (name: string): string => `${read("assets/notices", name)}\n\n${openFontLicense}`;
  const dejavu = read(folderOf("dejavu"), "assets/dejavu-fonts-ttf-2.37/LICENSE");
  return [
    { subject: "DejaVu Sans Mono", text: dejavu },
    { subject: "Noto Emoji", text: underIt("noto-emoji.txt") },
    { subject: "GNU Unifont", text: underIt("unifont.txt") },
  ];
}

function ofPage(): Notice[] {
  const manifest: { dependencies: object } = JSON.parse(read("assets/web/package.json"));
  const packages = Object.entries(manifest.dependencies).flatMap(([name, version]) => {
    const texts = licencesIn(join(ROOT, "assets/web/node_modules", name));
    if (texts.length === 0) throw new Error(`${name} has no licence file`);
    return texts.map((text) => ({ subject: `${name} ${version}`, text }));
  });
  const emscripten = run("em-config", "EMSCRIPTEN_ROOT").trim();
  const runtime = {
    Emscripten: "LICENSE",
    musl: "system/lib/libc/musl/COPYRIGHT",
    "LLVM's compiler-rt, libc++abi and libunwind": "system/lib/libcxxabi/LICENSE.TXT",
  };
  return Object.entries(runtime)
    .map(([subject, path]) => ({ subject, text: read(emscripten, path) }))
    .concat(packages);
}

function noticesFor(target: string): Notice[] {
  const all: Crate[] = JSON.parse(
    run("cargo", "metadata", "--locked", "--format-version=1"),
  ).packages;
  const folderOf = (name: string): string => {
    const found = all.find((crate) => crate.name === name);
    if (!found) throw new Error(`there is no crate ${name}`);
    return dirname(found.manifest_path);
  };
  const rust = `Copyright (c) The Rust Project Contributors\n\n${read("assets/notices/mit.txt")}`;
  return [
    { subject: "keyglass", text: read("LICENSE") },
    ofLua(folderOf("lua-src")),
    { subject: "Keyglass Hangul, from NanumBarunGothic", text: read("assets/fonts/OFL.txt") },
    ...(target === BROWSER ? ofPage() : ofPictureFonts(folderOf)),
    { subject: "Rust's standard library (MIT OR Apache-2.0)", text: rust },
    ...linkedCrates(all, target).flatMap(ofCrate),
  ];
}

/** A text that several packages share stands once, under all their names. */
function layOut(notices: Notice[]): string {
  const rule = "=".repeat(80);
  const shared = Map.groupBy(notices, ({ text }) => text.replace(/\s+/g, " "));
  const sections = [...shared.values()].map((group) => {
    const subjects = group.map(({ subject }) => subject).join("\n");
    return `${rule}\n${subjects}\n${rule}\n\n${group[0]?.text}\n`;
  });
  // The byte order mark tells a browser that this is UTF-8, where the server does not.
  return `\u{feff}The licences of keyglass, and of what it embeds.\n\n${sections.join("\n")}`;
}

const [target, file] = process.argv.slice(2);
if (!target || !file) throw new Error("usage: node notices.ts TARGET FILE");
writeFileSync(file, layOut(noticesFor(target)));
