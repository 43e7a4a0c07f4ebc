// Share, Answers and Practice.

import { find, make, onClick } from "./dom.ts";
import { drawSeed, Refusal, writeLink } from "./links.ts";
import type { Labels, Offer, Send, Sheet } from "./protocol.ts";
import { word } from "./words.ts";

export function openDialog(name: string): void {
  find(`#${name}-dialog`, HTMLDialogElement).showModal();
}

/** Fills a list with radio buttons, and chooses the first. Returns what reads the choice. */
function choices<T extends { label: string }>(list: HTMLElement, items: T[]): () => T | undefined {
  const radios = items.map((_, index) =>
    Object.assign(make("input"), { type: "radio", name: list.id, checked: index === 0 }),
  );
  list.replaceChildren(...radios.map((radio, i) => make("label", radio, items[i]?.label ?? "")));
  return () => items[radios.findIndex((radio) => radio.checked)];
}

function say(remark: string): void {
  find("#share-remark", HTMLElement).textContent = remark;
}

async function showLink(offer: Offer, parts: string[]): Promise<void> {
  const [field, copy] = [find("#link", HTMLInputElement), find("#copy", HTMLButtonElement)];
  [field.value, copy.disabled, copy.textContent] = ["", true, word("copy")];
  if ("refusal" in offer) return say(offer.refusal);
  try {
    field.value = await writeLink([offer.address, ...parts], offer.script);
    copy.disabled = false;
    say("");
  } catch (error) {
    say(error instanceof Refusal ? word(error.message) : String(error));
  }
}

export async function offerLinks(offers: Offer[], language: string): Promise<void> {
  const chosen = choices(find("#offers", HTMLElement), offers);
  const namesLanguage = find("#share-language", HTMLInputElement);
  const update = async (): Promise<void> => {
    const offer = chosen();
    if (offer) await showLink(offer, namesLanguage.checked ? [`lang=${language}`] : []);
  };
  find("#share-dialog", HTMLDialogElement).onchange = update;
  await update();
  openDialog("share");
}

async function copyLink(): Promise<void> {
  const field = find("#link", HTMLInputElement);
  field.select();
  try {
    // A frame, or a page without HTTPS, may have no clipboard.
    await navigator.clipboard.writeText(field.value);
    find("#copy", HTMLButtonElement).textContent = word("copied");
  } catch {
    say(word("copy-refused"));
  }
}

export function offerSheets(sheets: Sheet[], send: Send): void {
  const chosen = choices(find("#sheets", HTMLElement), sheets);
  find("#answers-dialog form", HTMLFormElement).onsubmit = () => {
    const [sheet, student] = [chosen(), find("#student", HTMLInputElement).value];
    if (sheet) send({ type: "sheet", key: sheet.key, student });
  };
  openDialog("answers");
}

export function listTopics(topics: Labels["topics"], send: Send): void {
  const buttons = topics.map(({ name, summary }) => {
    const button = make("button", make("code", name), make("span", summary));
    button.onclick = () => send({ type: "practice", topic: name, drawnSeed: drawSeed() });
    return button;
  });
  find("#topics", HTMLElement).replaceChildren(...buttons);
}

export function wireDialogs(onClose: () => void): void {
  onClick("copy", copyLink);
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", onClose);
    dialog.addEventListener("click", ({ target }) => {
      const isOnCross = target instanceof Element && target.closest(".cross");
      if (target === dialog || isOnCross) dialog.close();
    });
  }
}
