// Links and files, and whether the terminal program agrees with what the page hands out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import type { Page } from "playwright-core";
import { enter, KEYGLASS, openSite, packed, sees } from "./site.ts";

const site = await openSite();
const folder = mkdtempSync(join(tmpdir(), "keyglass-"));
afterEach(() => site.clear());
after(async () => {
  rmSync(folder, { recursive: true });
  await site.close();
});

const TEACHERS = `# A teacher's own\r
:say <img src=x onerror=alert(1)> is only text.\r
SET a 1\r
:task Make a hold 2.\r
:goal GET a = 2\r
:solution INCR a\r
:say The last words.\r
`;

function keyglass(...words: string[]): string {
  return execFileSync(KEYGLASS, ["--lang", "en", ...words], { cwd: folder, encoding: "utf8" });
}

/** Returns the name of the file, which is then in `folder`. */
async function downloaded(page: Page, act: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  return download.suggestedFilename();
}

async function handIn(page: Page): Promise<string> {
  await page.click("#answers");
  await page.fill("#student", "Mina");
  return downloaded(page, () => page.click("#download"));
}

async function sharedFragment(page: Page): Promise<string> {
  await page.click("#share");
  await page.waitForSelector("#share-dialog[open]");
  const link = await page.inputValue("#link");
  await page.keyboard.press("Escape");
  return new URL(link).hash.slice(1);
}

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

async function warns(page: Page, words: string): Promise<void> {
  await page.locator("#notice", { hasText: words }).waitFor();
  await page.click("#dismiss");
}

test("a link names a lesson, a section and a language", async () => {
  const page = await site.visit("lesson=value-tasks&section=a%20leaderboard");
  await sees(page, "A sorted set keeps its members");
  await page.goto(`${site.url}#lesson=tour&lang=ko`);
  await page.waitForSelector("html[lang=ko]");
  await page.goto(`${site.url}#lang=en`);
  await page.waitForSelector("html[lang=en] body[data-mode=session]");
});

test("a shared session opens beside the visitor's own, and reaches no server", async () => {
  const teacher = await site.visit();
  await enter(teacher, "SET shared yes", "STRLEN shared");
  await sees(teacher, "(integer) 3");
  const fragment = await sharedFragment(teacher);
  const student = await site.visit();
  await enter(student, "SET own yes");
  await sees(student, "OK");
  await student.goto(`${site.url}#${fragment}`);
  await sees(student, "STRLEN shared");
  await enter(student, "APPEND shared !");
  await sees(student, "(integer) 4");
  await student.reload();
  await sees(student, /APPEND shared !.*\n.*\(integer\) 4/);
  await enter(student, "FLUSHALL", ":stop", "MGET own shared");
  await sees(student, /1\) "yes".*\n.*2\) \(nil\)/);
  assert.equal(student.url(), site.url);
  assert.ok(site.served.every(([path]) => !path.includes("script=")));
});

test("a teacher's file becomes a link, and its task gets its mark in the terminal", async () => {
  const teacher = await site.visit();
  await drop(teacher, "week1.redis", TEACHERS);
  await sees(teacher, "<img src=x onerror=alert(1)> is only text.");
  await teacher.reload();
  await sees(teacher, "is only text.");
  const student = await site.visit(await sharedFragment(teacher));
  await enter(student, ":goto 3");
  await sees(student, "Make a hold 2.");
  await enter(student, "INCRBY a 1");
  await sees(student, "Solved");
  assert.equal(await student.locator("img[src=x]").count(), 0);
  await student.reload();
  writeFileSync(join(folder, "week1.redis"), TEACHERS);
  const answers = await handIn(student);
  assert.equal(answers, "week1-Mina-answers.txt");
  assert.match(keyglass("grade", "--lesson", "week1.redis", answers), /Mina.* 1 +1$/m);
});

test("practice goes on after a reload, and the terminal gives the same marks", async () => {
  const page = await site.visit("practice=ttl&seed=7&count=2");
  await sees(page, "1 of 2");
  await enter(page, "skip");
  const right = /The right answer is "([^"]+)"/.exec(await sees(page, "The right answer"))?.[1];
  await page.reload();
  await sees(page, "2 of 2");
  assert.match(keyglass("grade", await handIn(page)), /Mina.* 0 +2$/m);
  const second = await site.visit("practice=ttl&seed=7&count=1");
  await sees(second, "1 of 1");
  await enter(second, right ?? "");
  assert.match(keyglass("grade", await handIn(second)), /Mina.* 1 +1$/m);
});

test(":save downloads a script that gives the same replies in the terminal", async () => {
  const page = await site.visit();
  await enter(page, ":preset redis", "SADD s a b c d e f g h", "SPOP s", "MEMORY USAGE s");
  const screen = await sees(page, /MEMORY USAGE s.*\n.*\(integer\)/);
  const script = await downloaded(page, () => enter(page, ":save notes/mine.redis"));
  const replies = keyglass("run", script).trim().split("\n");
  assert.equal(replies.length, 3);
  for (const reply of replies) assert.ok(screen.includes(`${reply} `), reply);
  const keys = await downloaded(page, () => enter(page, ":save keys.resp"));
  assert.match(readFileSync(join(folder, keys), "utf8"), /^\*\d+\r\n[\s\S]*SADD/);
});

test("a bad link or file says what is wrong, and costs the visitor nothing", async () => {
  const page = await site.visit();
  await enter(page, "SET own yes");
  const good = packed(TEACHERS);
  const links: [string, string][] = [
    [good.slice(0, -3), "damaged or cut short"],
    [`${good.slice(0, 60)}${good[60] === "A" ? "B" : "A"}${good.slice(61)}`, "damaged"],
    ["script=%E0%A4%A", "damaged"],
    [packed(randomBytes(50_000)), "may have 64,000 characters"],
    [packed("PING\n".repeat(1_000_000)), "may have 1 MiB"],
    [packed('SET a "1\n'), "link:1"],
    [packed(":save mine.redis\n"), "only when typed"],
    [packed(""), "no lines"],
    ["lesson=tuor", "Did you mean tour?"],
    ["lesson=%3Cb%3Ebold", "no lesson called <b>bold"],
    ["practice=heap&seed=x", "seed must be a whole number"],
    ["file", "another tab"],
    ["less", "names no lesson"],
  ];
  for (const [fragment, words] of links) {
    await page.goto(`${site.url}#${fragment}`);
    await warns(page, words);
    assert.equal(page.url(), site.url);
  }
  await drop(page, "huge.redis", "PING\n".repeat(300_000));
  await warns(page, "may have 1 MiB");
  await drop(page, "answers.txt", readFileSync("../../tests/saved/answers-1.txt", "utf8"));
  await warns(page, "keyglass grade");
  await page.goto(`${site.url}#section=end&${packed("SETRANGE big 400000000 x\nPING\n")}`);
  await sees(page, "in a browser it may hold only");
  await enter(page, ":stop", "GET own");
  await sees(page, '"yes"');
});

test("nothing was asked of another host, and nothing threw", () => {
  assert.deepEqual(site.faults, []);
});
