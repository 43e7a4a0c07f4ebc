// The page's own words, which come from the program's catalogue.

import { find } from "./dom.ts";
import type { Labels } from "./protocol.ts";

/** Good news goes by itself after this long. */
const NOTICE_MS = 8000;

let words: Labels["words"] = {};
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

export function word(name: string): string {
  return words[name] ?? name;
}

/** `data-text` names an element's text, and `data-label` what it is called if that is hidden. */
export function label(labels: Labels): void {
  words = labels.words;
  document.documentElement.lang = labels.language;
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]")) {
    element.textContent = word(element.dataset.text ?? "");
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.title = element.ariaLabel = word(element.dataset.label ?? "");
  }
}

export function notify(text: string, isBad: boolean): void {
  const notice = find("#notice", HTMLElement);
  find("#notice p", HTMLElement).textContent = text;
  notice.classList.toggle("bad", isBad);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  if (!isBad) noticeTimer = setTimeout(dismissNotice, NOTICE_MS);
}

export function dismissNotice(): void {
  find("#notice", HTMLElement).hidden = true;
}
