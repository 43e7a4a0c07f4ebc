// The buttons above the screen.

import { openDialog } from "./dialogs.ts";
import { find, onClick } from "./dom.ts";
import { showAddress } from "./links.ts";
import type { Button, Key, Labels, Send, State } from "./protocol.ts";
import type { Screen } from "./screen.ts";
import { dismissNotice } from "./words.ts";

const BUTTONS: Button[] = ["tour", "lessons", "keys", "leave", "share", "answers", "save"];
const KEYS: Record<string, Key> = {
  back: { type: "key", key: "PageUp" },
  next: { type: "key", key: "PageDown" },
  escape: { type: "key", key: "Esc" },
  panels: { type: "key", key: "t", alt: true },
};

export function wireToolbar(screen: Screen, send: Send): void {
  const [toolbar, menu] = [find("header", HTMLElement), find("#menu", HTMLElement)];
  for (const name of BUTTONS) onClick(name, () => send({ type: "button", name }));
  for (const [id, key] of Object.entries(KEYS)) onClick(id, () => send(key));
  onClick("practice", () => openDialog("practice"));
  onClick("start-over", () => openDialog("start-over"));
  onClick("smaller", () => screen.zoom(-1));
  onClick("larger", () => screen.zoom(1));
  onClick("full-screen", () => {
    void (document.fullscreenElement
      ? document.exitFullscreen()
      : document.body.requestFullscreen());
  });
  onClick("dismiss", dismissNotice);
  find("#full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
  menu.addEventListener("click", () => menu.hidePopover());
  // After a click, typing goes to the prompt. Someone who came by Tab keeps their place.
  for (const area of [toolbar, find("#notice", HTMLElement)]) {
    area.addEventListener("click", ({ detail: clicks }) => {
      if (clicks > 0 && !document.querySelector("dialog[open]")) screen.terminal.focus();
    });
  }
  const showZoom = (): void => {
    const [canShrink, canGrow] = screen.canZoom();
    find("#smaller", HTMLElement).ariaDisabled = String(!canShrink);
    find("#larger", HTMLElement).ariaDisabled = String(!canGrow);
  };
  find("#screen", HTMLElement).addEventListener("layout", showZoom);
}

/** The button names the next language, in that language. */
export function offerLanguage({ language, languages }: Labels, send: Send): void {
  const next =
    languages[(languages.findIndex(({ code }) => code === language) + 1) % languages.length];
  if (!next) return;
  const button = find("#language", HTMLButtonElement);
  [button.textContent, button.lang] = [next.name, next.code];
  button.onclick = () => send({ type: "language", code: next.code });
}

export function showState(state: State, earlier: State | undefined): void {
  if (state.mode !== earlier?.mode || state.title !== earlier.title) {
    document.body.dataset.mode = state.mode;
    find("#title", HTMLElement).textContent = state.title;
    document.title = state.title ? `${state.title} · keyglass` : "keyglass";
  }
  if (state.hasAnswers !== earlier?.hasAnswers) {
    find("#answers", HTMLElement).hidden = !state.hasAnswers;
  }
  if (state.address !== earlier?.address) showAddress(state.address);
}
