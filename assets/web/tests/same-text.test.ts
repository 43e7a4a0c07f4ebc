// Every lesson in each language, each practice topic, and saved scripts: after each move, the page
// must show the text that the native build drew. tests/it/browser.rs writes those screens.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openSite, PATIENCE_MS, packed, SCREENS } from "./site.ts";

interface Move {
  paste?: string;
  key?: "Enter" | "Tab";
  screen: string;
}

interface Case {
  link: string;
  script?: string;
  moves: Move[];
}

const site = await openSite();
after(() => site.close());
const cases: Case[] = JSON.parse(readFileSync(SCREENS, "utf8"));
const page = await site.visit("", { reducedMotion: "reduce" });
// The native screens have 120 by 36 cells, and this size keeps a cell 8 pixels wide.
const rowHeight = await page.evaluate(
  () => document.querySelector(".xterm-rows > div")?.clientHeight,
);
await page.addStyleTag({
  content: `#screen { width: 964px; height: calc(36.5 * ${rowHeight}px) }`,
});

/** It runs in the page. Returns the first screen that never came, with what was there instead. */
async function play(run: { link: string; moves: Move[]; patienceMs: number }): Promise<string[]> {
  const prompt = document.querySelector("textarea");
  const shown = (): string =>
    Array.from(document.querySelectorAll(".xterm-rows > div"))
      .map((row) => `${row.textContent.replaceAll("\u00a0", " ").trimEnd()}\n`)
      .join("");
  location.hash = run.link;
  for (const { paste, key, screen } of run.moves) {
    if (paste) {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", paste);
      prompt?.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }
    const keyCode = key === "Enter" ? 13 : 9;
    if (key) prompt?.dispatchEvent(new KeyboardEvent("keydown", { key, keyCode }));
    for (const endMs = Date.now() + run.patienceMs; shown() !== screen; ) {
      if (Date.now() > endMs) return [shown(), screen];
      await new Promise(requestAnimationFrame);
    }
  }
  return [];
}

for (const { link, script, moves } of cases) {
  test(link, async () => {
    const whole = script === undefined ? link : `${link}&${packed(script)}`;
    const [shown, wanted] = await page.evaluate(play, {
      link: whole,
      moves,
      patienceMs: PATIENCE_MS,
    });
    assert.equal(shown, wanted);
  });
}

test("nothing threw", () => {
  assert.deepEqual(site.faults, []);
});
