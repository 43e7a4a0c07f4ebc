// Keys, paste and input methods. xterm.js puts them in order, and spells them as a terminal would.

import type { Terminal } from "@xterm/xterm";
import type { Key, Send } from "./protocol.ts";

const ESCAPE = "\x1b";
const PLAIN: Record<string, string> = {
  "\r": "Enter",
  "\t": "Tab",
  "\x7f": "Backspace",
  [ESCAPE]: "Esc",
};
/** By what ends the sequence: a letter, or the number before a `~`. */
const SEQUENCES: Record<string, string> = {
  A: "Up",
  B: "Down",
  C: "Right",
  D: "Left",
  H: "Home",
  F: "End",
  Z: "BackTab",
  3: "Delete",
  5: "PageUp",
  6: "PageDown",
};
/** The program has these on Alt, because browsers keep most of them for Ctrl. */
const ON_ALT = ["t", "n", "p", "w"];
/** A control character is its letter less this. */
const CONTROL_OFFSET = 0x60;

function keyOf(character: string): Key {
  const named = PLAIN[character];
  if (named || character >= " ") return { type: "key", key: named ?? character };
  if (character === "\b") return { type: "key", key: "Backspace", ctrl: true };
  const key = String.fromCharCode(character.charCodeAt(0) + CONTROL_OFFSET);
  return ON_ALT.includes(key) ? { type: "key", key, alt: true } : { type: "key", key, ctrl: true };
}

function keysOf(data: string): Key[] {
  if (!data.startsWith(ESCAPE) || data === ESCAPE) return Array.from(data, keyOf);
  const sequence = /^[[O](\d*)(?:;(\d+))?([A-Z~])$/.exec(data.slice(1));
  if (!sequence) return [{ ...keyOf(data.slice(1)), alt: true }];
  const [, number = "", modifiers = "1", ending = ""] = sequence;
  const [shift = false, alt = false, ctrl = false] = [1, 2, 4].map(
    (bit) => ((Number(modifiers) - 1) & bit) > 0,
  );
  const key = SEQUENCES[ending === "~" ? number : ending] ?? "Other";
  return [{ type: "key", key, shift, alt, ctrl }];
}

/** Paste, copy, zoom and the function keys stay the browser's. */
function isForBrowser(event: KeyboardEvent, terminal: Terminal): boolean {
  const isCopy = event.code === "KeyC" && terminal.hasSelection();
  const isZoom = ["+", "=", "-", "0"].includes(event.key);
  const isWithCtrl = event.ctrlKey && !event.altKey && (event.code === "KeyV" || isCopy || isZoom);
  return isWithCtrl || /^F\d+$/.test(event.key);
}

/**
 * xterm.js passes composed text on from a timer, and loses a syllable if the next key beats that
 * timer. So the text is sent at once, and left out of what xterm.js gives until its timer has run.
 */
function listenToText(terminal: Terminal, send: Send): void {
  let composed = "";
  let timer: ReturnType<typeof setTimeout> | undefined;
  terminal.textarea?.addEventListener("compositionend", ({ data }) => {
    send(...keysOf(data));
    composed += data;
    clearTimeout(timer);
    timer = setTimeout(() => {
      composed = "";
    });
  });
  terminal.onData((data) => {
    const characters = Array.from(data);
    const firstNew = characters.findIndex((character) => !composed.includes(character));
    if (firstNew >= 0) send(...keysOf(characters.slice(firstNew).join("")));
  });
}

/** `leavesScreen` says whether Shift-Tab moves to the page's buttons. */
export function listenToKeyboard(
  terminal: Terminal,
  send: Send,
  leavesScreen: () => boolean,
): void {
  listenToText(terminal, send);
  terminal.attachCustomKeyEventHandler((event) => {
    // On a Mac, Option-T would type a dagger. Option-N begins a tilde there, and is left to do so.
    const letter = event.code.replace("Key", "").toLowerCase();
    if (event.altKey && !event.ctrlKey && ON_ALT.includes(letter) && event.key !== "Dead") {
      event.preventDefault();
      if (event.type === "keydown") send({ type: "key", key: letter, alt: true });
      return false;
    }
    const isLeaving = event.key === "Tab" && event.shiftKey && leavesScreen();
    return !isLeaving && !isForBrowser(event, terminal);
  });
  const paste = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    send({ type: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
  };
  terminal.element?.addEventListener("paste", paste, { capture: true });
}
