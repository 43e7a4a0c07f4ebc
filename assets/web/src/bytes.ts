import type { Bytes } from "./protocol.ts";

export function spell(bytes: Uint8Array): Bytes {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

export function read(spelled: Bytes): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(spelled, (character) => character.charCodeAt(0));
}
