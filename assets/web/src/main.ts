// Starts the program in a worker, and joins it to the screen and the page's controls.

import "@xterm/xterm/css/xterm.css";
import "../style.css";

import { listTopics, offerLinks, offerSheets, wireDialogs } from "./dialogs.ts";
import { find, onClick } from "./dom.ts";
import { download, listenForFiles } from "./files.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { LIMITS, Refusal, readLink, showAddress } from "./links.ts";
import { listenToPointer } from "./pointer.ts";
import type { Answer, Errand, Input, Report, Request, Send, State } from "./protocol.ts";
import { Screen } from "./screen.ts";
import { followOtherTabs, forget, store, stored } from "./storage.ts";
import { offerLanguage, showState, wireToolbar } from "./toolbar.ts";
import { dismissNotice, label, notify, word } from "./words.ts";

/** What "Forget everything" leaves, since it belongs to the room rather than the person. */
const SETTINGS = ["zoom", "language"];

// The worker comes first, so that the program downloads while the fonts do.
let worker = spawn();
/** `undefined` until this worker has answered. */
let state: State | undefined;
/** The name of a warning that waits for the program's words. */
let owedWarning: string | undefined;
let hasToldOfStorage = false;

const post = (request: Request): void => worker.postMessage(request);
const send: Send = (...inputs) => post({ inputs });
const screen = await Screen.open(find("#screen", HTMLElement), send);

function spawn(): Worker {
  showStart(Object.keys(stored("browser")).some(isOfSession) ? "resuming" : "fresh");
  const spawned = new Worker(WORKER_FILE);
  spawned.onerror = () => showStart("failed");
  spawned.onmessage = ({ data }: MessageEvent<Report>) => {
    if ("answer" in data) return show(data.answer);
    console.error(data.failure);
    if (data.hadLoaded) recover();
    else showStart("failed");
  };
  return spawned;
}

/** Chooses what the page says while it has no screen to show. */
function showStart(start: "fresh" | "resuming" | "failed" | "stuck"): void {
  Object.assign(document.body.dataset, { mode: "loading", start });
}

async function start(): Promise<void> {
  const link = await linkInAddress();
  post({
    start: {
      stored: { tab: stored("tab"), browser: stored("browser") },
      locales: navigator.languages,
      nowMs: Date.now(),
      hasMotion: !matchMedia("(prefers-reduced-motion: reduce)").matches,
      limits: LIMITS,
    },
    inputs: [screen.size(), screen.followTheme(), ...link],
  });
}

/** Starts again in the visitor's own session, as it was last kept. */
function restart(): void {
  worker.onmessage = null;
  worker.terminate();
  showAddress("");
  [worker, state] = [spawn(), undefined];
  void start();
}

function recover(): void {
  // A session that fails as it comes back, with no link to blame, would only fail again.
  if (state || location.hash) {
    owedWarning = "crashed";
    restart();
  } else {
    showStart("stuck");
  }
}

function warn(name: string): void {
  if (state) notify(word(name), true);
  else owedWarning = name;
}

/** Nothing, if the link is refused. */
async function linkInAddress(): Promise<Input[]> {
  try {
    return [await readLink(location.hash.slice(1))];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showAddress(state?.address ?? "");
    warn(error.message);
    return [];
  }
}

function show({ frame, state: next, changes, errands }: Answer): void {
  if (frame) screen.terminal.write(frame);
  if (state && next.address !== state.address) dismissNotice();
  showState(next, state);
  state = next;
  // The address of a link that the program refused is still in the bar.
  if (errands.some(({ type }) => type === "notice")) showAddress(next.address);
  errands.forEach(run);
  if (owedWarning) warn(owedWarning);
  owedWarning = undefined;
  if (changes.map(store).includes(false) && !hasToldOfStorage) {
    hasToldOfStorage = true;
    warn("not-stored");
  }
}

function run(errand: Errand): void {
  switch (errand.type) {
    case "labels":
      label(errand);
      offerLanguage(errand, send);
      listTopics(errand.topics, send);
      screen.terminal.textarea?.setAttribute("aria-label", word("prompt"));
      break;
    case "notice":
      notify(errand.text, errand.isBad);
      break;
    case "download":
      download(errand.name, errand.bytes);
      break;
    case "offers":
      void offerLinks(errand.offers, errand.language);
      break;
    case "sheets":
      offerSheets(errand.sheets, send);
      break;
  }
}

function startOver(isUnwanted: (key: string) => boolean): void {
  forget(isUnwanted);
  restart();
}

function isOfSession(key: string): boolean {
  return key.startsWith("session-");
}

onClick("forget-session", () => startOver(isOfSession));
onClick("give-up", () => startOver(isOfSession));
onClick("forget-all", () => startOver((key) => !SETTINGS.includes(key)));
addEventListener("hashchange", async () => send(...(await linkInAddress())));
listenToKeyboard(screen.terminal, send, () => !state?.hasTypedText);
listenToPointer(screen.terminal, find(".xterm-screen", HTMLElement), send);
listenForFiles(send);
followOtherTabs(send);
wireToolbar(screen, send);
wireDialogs(() => screen.terminal.focus());
// A frame that took the focus would pull a course's page down to itself.
if (window === top) screen.terminal.focus();
await start();
