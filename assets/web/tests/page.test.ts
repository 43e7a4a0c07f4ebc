// A visitor at the page: keys, the pointer, buttons and a reload.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import type { Page } from "playwright-core";
import { bytesServed, COURSE_PAGE, enter, openSite, paste, placeOf, rowsOf, sees } from "./site.ts";

const site = await openSite();
afterEach(() => site.clear());
after(() => site.close());

const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };
const MOST_FIRST_LOAD_BYTES = 3_000_000;

function styleOf(page: Page, selector: string, property: string): Promise<string> {
  const read = (element: Element, name: string): string =>
    getComputedStyle(element).getPropertyValue(name);
  return page.locator(selector).evaluate(read, property);
}

test("the first load is small, even in Korean, and links to the notices", async () => {
  const page = await site.visit("", { locale: "ko-KR" });
  await sees(page, /[가-힣]/);
  await page.evaluate(() => document.fonts.ready);
  assert.ok(site.served.some(([path]) => path.includes("hangul")));
  const bytes = bytesServed(site).compressed;
  assert.ok(bytes < MOST_FIRST_LOAD_BYTES, `${bytes} bytes`);
  const href = await page.locator("#menu a").evaluate((link: HTMLAnchorElement) => link.href);
  const notices = await (await fetch(href)).text();
  for (const name of ["Lua", "ratatui", "@xterm/xterm", "Bitstream", "SIL", "Emscripten", "musl"]) {
    assert.ok(notices.includes(name), name);
  }
});

test("typing, pasting, editing keys and a click", async () => {
  const page = await site.visit();
  await enter(page, "SET name Ada", "GET name");
  await sees(page, '"Ada"');
  await paste(page, "RPUSH q a b\r\nLLEN q\r\n");
  await sees(page, /LLEN q.*\n.*\(integer\) 2/);
  await page.keyboard.type("STRLEN wrong");
  await page.keyboard.press("Alt+w");
  await enter(page, "name");
  await sees(page, /STRLEN name.*\n.*\(integer\) 3/);
  await page.keyboard.press("Alt+p");
  await sees(page, "Esc now");
  await page.keyboard.press("Escape");
  await sees(page, "Alt-T panels");
  const { x, y } = await placeOf(page, "name");
  await page.mouse.click(x, y);
  await sees(page, "click another key");
});

test("Korean is composed in place, and wide text keeps the grid", async () => {
  const page = await site.visit();
  const keyboard = await page.context().newCDPSession(page);
  await page.keyboard.type("SET k ");
  for (const stages of ["ㅎ하한", "ㄱ그글"]) {
    for (const text of stages) {
      await keyboard.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    }
    await keyboard.send("Input.insertText", { text: stages.slice(-1) });
  }
  await enter(page, "", "STRLEN k");
  await sees(page, /SET k 한글 [\s\S]*\(integer\) 6/);
  await paste(page, "SET 사과🔑👩‍💻❤️é 1\n");
  await sees(page, "SET 사과🔑👩‍💻❤️é 1");
  await page.evaluate(() => document.fonts.ready);
  const ends = await page.locator(".xterm-rows > div").evaluateAll((rows) => {
    const framed = rows.filter((row) => row.textContent.trimEnd().endsWith("│"));
    return framed.map((row) => row.lastElementChild?.getBoundingClientRect().right ?? 0);
  });
  assert.ok(ends.length > 10 && Math.max(...ends) - Math.min(...ends) < 1, String(ends));
});

test("on a tablet, the tour is one tap away and buttons play it to its end", async () => {
  const page = await site.visit("", TABLET);
  await page.tap("#tour");
  await sees(page, "keyglass runs Redis's commands");
  assert.equal(new URL(page.url()).hash, "#lesson=tour");
  for (let taps = 0; !(await rowsOf(page)).join().includes("the end"); taps += 1) {
    assert.ok(taps < 200);
    await page.tap("#next");
  }
  await page.tap("#lessons");
  await sees(page, /✓ tour/);
  const { x, y } = await placeOf(page, "collisions");
  await page.touchscreen.tap(x, y);
  await page.waitForURL(/#lesson=collisions$/);
  assert.equal(await page.locator("textarea").getAttribute("inputmode"), "none");
  const [first, last] = await Promise.all(
    ["#lessons", "#more"].map((id) => page.locator(id).boundingBox()),
  );
  assert.ok(first && last && first.y === last.y && last.x + last.width <= TABLET.viewport.width);
});

test("a reload brings back the session, the lesson and its beat", async () => {
  const page = await site.visit();
  await enter(page, "SET mine 1", "SET undone 1", ":undo", ":play tour", ":goto 7");
  await sees(page, "The LRU list orders the keys");
  await page.reload();
  await sees(page, "The LRU list orders the keys");
  await page.click("#leave");
  await enter(page, "MGET mine undone");
  await sees(page, /1\) "1".*\n.*2\) \(nil\)/);
  const other = await page.context().newPage();
  await other.goto(site.url);
  await sees(other, "Your session is back, with 1 key");
  await other.click("#more");
  await other.click("#start-over");
  await other.click("#forget-session");
  await sees(other, "keyglass speaks Redis's commands");
  await page.reload();
  await sees(page, "Your session is back, with 1 key");
});

test("it follows the system's theme, the size buttons and a choice of language", async () => {
  const page = await site.visit("", { colorScheme: "light" });
  const firstCell = ".xterm-rows > div:first-child > span:first-child";
  await sees(page, "keyglass speaks");
  assert.equal(await styleOf(page, firstCell, "background-color"), "rgb(255, 255, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForSelector(`${firstCell}.xterm-bg-234`);
  assert.equal(await styleOf(page, "body", "background-color"), "rgb(21, 24, 30)");
  const rowsBefore = (await rowsOf(page)).length;
  await page.click("#larger");
  await page.click("#language");
  await page.waitForSelector("html[lang=ko]");
  await page.reload();
  await sees(page, /[가-힣]/);
  assert.ok((await rowsOf(page)).length < rowsBefore);
  assert.equal(await page.textContent("#language"), "English");
});

test("what needs the terminal program says so, and Esc stops long work", async () => {
  const page = await site.visit();
  await enter(page, ":snapshot a.png");
  await sees(page, ":snapshot needs the terminal program");
  await enter(page, ":play notes/mine.redis");
  await sees(page, "notes/mine.redis is not a built-in lesson");
  await enter(page, "exit");
  await sees(page, "To leave, close the tab.");
  await enter(page, ":fill 5000000");
  await sees(page, /\d%/);
  await page.keyboard.press("Escape");
  await enter(page, "EXISTS key:1 key:4999999");
  await sees(page, /4999999.*\n.*\(integer\) 1/);
});

test("a full store is told of, and the session goes on", async () => {
  const page = await site.visit();
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`course-${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await enter(page, "SET mine 1", "GET mine");
  await page.getByText("will not keep more for this page").waitFor();
  await sees(page, '"1"');
});

test("running out of memory brings the session back, and says why", async () => {
  const page = await site.visit();
  await enter(page, "SET mine 1");
  await sees(page, "OK");
  const large = Array.from({ length: 5 }, (_, key) => `SETRANGE ${key} 500000000 x`);
  await paste(page, ["MULTI", ...large, "EXEC", ""].join("\n"));
  await page.getByText("the tab ran out of memory").waitFor();
  await paste(page, "DISCARD\nGET mine\n");
  await sees(page, /GET mine.*\n.*"1"/);
});

test("exit leaves a lesson", async () => {
  const page = await site.visit("lesson=tour");
  await enter(page, "exit");
  await sees(page, "You left the lesson");
});

test("the picture fills the window after each change of size", async () => {
  const page = await site.visit("lesson=tour");
  for (const [width, height] of [
    [1000, 900],
    [1900, 700],
    [800, 1100],
  ] as const) {
    await page.setViewportSize({ width, height });
    await enter(page, `ECHO ${width}`);
    await sees(page, new RegExp(`^╭─.*"${width}".*╯\\n textbook[^\\n]*$`, "s"));
  }
});

test("it runs in a frame on another site's page", async () => {
  const page = await site.visit();
  await page.goto(new URL(COURSE_PAGE, site.url.replace("127.0.0.1", "localhost")).href);
  const frame = page.frameLocator("iframe");
  await frame.locator("#next").click();
  await frame.getByText("OK").first().waitFor();
});

test("nothing was asked of another host, and nothing threw", () => {
  assert.deepEqual(site.faults, []);
});
