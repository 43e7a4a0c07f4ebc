// Files that are dropped on the page or chosen, and downloads.

import { read, spell } from "./bytes.ts";
import { find, make, onClick } from "./dom.ts";
import { LIMITS } from "./links.ts";
import type { Bytes, Send } from "./protocol.ts";
import { dismissNotice, notify, word } from "./words.ts";

/** The browser has begun the download long before this. */
const DOWNLOAD_MS = 60_000;

export function download(name: string, bytes: Bytes): void {
  const anchor = make("a");
  anchor.href = URL.createObjectURL(new Blob([read(bytes)], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_MS);
}

async function open(files: FileList | null | undefined, send: Send): Promise<void> {
  const [file, ...others] = files ?? [];
  if (!file) return;
  if (file.size > LIMITS.scriptBytes) return notify(word("script-too-large"), true);
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer || others.length > 0) return notify(word("file-unreadable"), true);
  dismissNotice();
  send({ type: "file", name: file.name, bytes: spell(new Uint8Array(buffer)) });
}

export function listenForFiles(send: Send): void {
  const [chooser, target] = [find("#chooser", HTMLInputElement), find("#drop", HTMLElement)];
  onClick("open", () => chooser.click());
  chooser.addEventListener("change", async () => {
    await open(chooser.files, send);
    // Otherwise the same file, edited, could not be chosen again.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.hidden = false;
  });
  target.addEventListener("dragleave", () => {
    target.hidden = true;
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    target.hidden = true;
    void open(event.dataTransfer?.files, send);
  });
}
