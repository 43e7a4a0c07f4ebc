// The built site on a plain file server, in a subfolder, and Chromium to visit it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

const TARGET = resolve(import.meta.dirname, "../../../target");
export const KEYGLASS = process.env.KEYGLASS ?? `${TARGET}/debug/keyglass`;
export const SCREENS = process.env.KEYGLASS_SCREENS ?? `${TARGET}/tmp/screens.json`;
const FOLDER = "/course/keyglass/";
/** A page that holds the site in a frame. */
export const COURSE_PAGE = "/course/week-1.html";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
};
/** It only bounds a test that fails. */
export const PATIENCE_MS = Number(process.env.KEYGLASS_PATIENCE_MS ?? 60_000);

export interface Site {
  url: string;
  browser: Browser;
  /** Each path that was asked for, with its answer. */
  served: [string, Buffer][];
  /** Requests to other hosts, and errors in the page. */
  faults: string[];
  /** Closes every page that is open. */
  clear(): Promise<void>;
  visit(fragment?: string, options?: BrowserContextOptions): Promise<Page>;
  close(): Promise<void>;
}

export async function openSite(): Promise<Site> {
  const [served, faults]: [Site["served"], string[]] = [[], []];
  const server = createServer(({ url = "", socket }, response) => {
    if (url === COURSE_PAGE) {
      const source = `http://127.0.0.1:${socket.localPort}${FOLDER}#lesson=tour`;
      response.setHeader("content-type", "text/html");
      return void response.end(`<iframe src="${source}" width="1100" height="650"></iframe>`);
    }
    const path = `${TARGET}/site/${url === FOLDER ? "index.html" : basename(url)}`;
    if (!url.startsWith(FOLDER) || !existsSync(path)) return void response.writeHead(404).end();
    const body = readFileSync(path);
    served.push([url, body]);
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });

  const visit: Site["visit"] = async (fragment = "", options = {}) => {
    const context = await browser.newContext({ locale: "en-US", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      if (!request.url().startsWith(url) && !request.url().endsWith(COURSE_PAGE))
        faults.push(request.url());
    });
    const page = await context.newPage();
    await page.goto(fragment ? `${url}#${fragment}` : url);
    await page.waitForSelector("body:not([data-mode=loading])");
    return page;
  };
  const clear = async (): Promise<void> => {
    await Promise.all(browser.contexts().map((context) => context.close()));
  };
  const close = async (): Promise<void> => {
    await browser.close();
    server.close();
  };
  return { url, browser, served, faults, clear, visit, close };
}

/** What has been served: as it was, and as a host that compresses would have sent it. */
export function bytesServed({ served }: Site): { plain: number; compressed: number } {
  const total = (size: (body: Buffer) => number): number =>
    served.reduce((sum, [, body]) => sum + size(body), 0);
  return {
    plain: total((body) => body.length),
    compressed: total((body) => gzipSync(body).length),
  };
}

/** The rows that xterm.js has drawn. */
export async function rowsOf(page: Page): Promise<string[]> {
  const rows = await page.locator(".xterm-rows > div").allTextContents();
  return rows.map((row) => row.replaceAll("\u00a0", " ").trimEnd());
}

/** Waits until the screen shows this, and returns the screen. Words may wrap in the left pane. */
export async function sees(page: Page, wanted: string | RegExp): Promise<string> {
  for (const endMs = Date.now() + PATIENCE_MS; ; await page.waitForTimeout(20)) {
    const rows = await rowsOf(page);
    const [text, left] = [rows.join("\n"), rows.map((row) => row.split("│")[1]?.trim()).join(" ")];
    if (typeof wanted === "string" ? (text + left).includes(wanted) : wanted.test(text))
      return text;
    assert.ok(Date.now() < endMs, `no ${wanted} on the screen:\n${text}`);
  }
}

export async function enter(page: Page, ...lines: string[]): Promise<void> {
  for (const line of lines) await page.keyboard.type(`${line}\n`);
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("Control+v");
}

/** The middle of the first run of cells in one style that has just this word. */
export async function placeOf(page: Page, word: string): Promise<{ x: number; y: number }> {
  const search = (wanted: string): { x: number; y: number } | undefined => {
    const runs = Array.from(document.querySelectorAll(".xterm-rows span"));
    const box = runs.find((run) => run.textContent.trim() === wanted)?.getBoundingClientRect();
    return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  const place = await (await page.waitForFunction(search, word)).jsonValue();
  assert.ok(place);
  return place;
}

/** A script in a link, made as docs/browser.md says. */
export function packed(script: string | Uint8Array): string {
  return `script=${gzipSync(script).toString("base64url")}`;
}
