// Links. All that one holds is in its fragment, which a browser never sends to a server.

import { read, spell } from "./bytes.ts";
import type { Bytes, Link } from "./protocol.ts";

export const LIMITS = {
  /** Every current browser opens an address of this length. */
  linkCharacters: 64_000,
  /** A tab has to keep this much for a reload, beside the session. */
  scriptBytes: 1 << 20,
};

/** Short enough to write on a blackboard. */
const DRAWN_SEEDS = 1_000_000;

/** Its message is the name of the words that explain it. */
export class Refusal extends Error {}

export function drawSeed(): number {
  return Math.floor(Math.random() * DRAWN_SEEDS);
}

export async function readLink(address: string): Promise<Link> {
  if (address.length > LIMITS.linkCharacters) throw new Refusal("link-too-long");
  const pairs = [...new URLSearchParams(address)];
  const fields = Object.fromEntries(pairs.map(([name, value]) => [name.toLowerCase(), value]));
  const script = fields.script === undefined ? null : await unpack(fields.script);
  return { type: "link", address, fields, script, drawnSeed: drawSeed() };
}

/** The script comes last, so that a link which is cut short fails gzip's checksum. */
export async function writeLink(
  parts: string[],
  script: { name: string; bytes: Bytes } | null,
): Promise<string> {
  const ending = script
    ? [`name=${encodeURIComponent(script.name)}`, `script=${await pack(script.bytes)}`]
    : [];
  const address = [...parts.flatMap((part) => part.split("&")), ...ending]
    .filter(Boolean)
    .join("&");
  if (address.length > LIMITS.linkCharacters) throw new Refusal("link-too-long");
  return addressOfPage(address);
}

export function showAddress(fragment: string): void {
  history.replaceState(null, "", addressOfPage(fragment));
}

function addressOfPage(fragment: string): string {
  const url = new URL(location.href);
  url.hash = fragment;
  return url.href;
}

async function pack(bytes: Bytes): Promise<string> {
  if (bytes.length > LIMITS.scriptBytes) throw new Refusal("script-too-large");
  const stream = new Blob([read(bytes)]).stream().pipeThrough(new CompressionStream("gzip"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(spell(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(text: string): Promise<Bytes> {
  let bytes = "";
  const gather = (chunk: Uint8Array): void => {
    bytes += spell(chunk);
    if (bytes.length > LIMITS.scriptBytes) throw new Refusal("script-too-large");
  };
  try {
    const packed = read(atob(text.replaceAll("-", "+").replaceAll("_", "/")));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    await stream.pipeTo(new WritableStream({ write: gather }));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("link-damaged");
  }
  return bytes;
}
