// The site's figures for docs/performance.md: npm run figures

import type { Page } from "playwright-core";
import type { Report } from "../src/protocol.ts";
import { bytesServed, openSite, sees } from "./site.ts";

const VISITS = 7;
const VIEWPORT = { width: 1920, height: 1080 };
const LESSONS = ["tour", "lru-cache", "ttl-heap"];
/** Longer than a glide, and than the typing of a line. */
const PAUSE_MS = 700;
/** The browser draws on a grid of 60ths of a second, so a frame after this has missed one. */
const LATE_MS = 25;

interface Log {
  promptMs: number;
  /** The program's time for each moving frame. */
  turnsMs: number[];
  /** How often the page has changed its rows. */
  drawings: number;
  /** From each of the browser's frames to the next, while something moves. */
  gapsMs: number[];
}
type Watched = typeof window & { log: Log };

/** It runs in the page, before the page's own code. */
function watch(): void {
  const log: Log = { promptMs: 0, turnsMs: [], drawings: 0, gapsMs: [] };
  let [isMoving, isCounting] = [false, false];
  const countFrames = (lastMs?: number): void => {
    isCounting = isMoving;
    if (!isMoving) return;
    requestAnimationFrame((nowMs) => {
      if (lastMs) log.gapsMs.push(nowMs - lastMs);
      countFrames(nowMs);
    });
  };
  (window as Watched).log = log;
  window.Worker = class extends Worker {
    constructor(url: string | URL) {
      super(url);
      this.addEventListener("message", ({ data }: MessageEvent<Report>) => {
        if (!("answer" in data) || data.answer.frame === null) return;
        isMoving = data.answer.state.isMoving;
        if (isMoving) log.turnsMs.push(data.tookMs);
        if (!isCounting) countFrames();
      });
    }
  };
  new MutationObserver(() => {
    log.drawings += 1;
    if (!log.promptMs && document.querySelector(".xterm-rows")?.textContent.includes(">")) {
      log.promptMs = performance.now();
    }
  }).observe(document, { childList: true, subtree: true });
}

const logOf = (page: Page): Promise<Log> => page.evaluate(() => (window as Watched).log);

function spread(values: number[]): string {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (part: number): string =>
    sorted[Math.floor(part * (sorted.length - 1))]?.toFixed(1) ?? "";
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${sorted.length}`;
}

const site = await openSite();

async function visit(fragment: string): Promise<Page> {
  const context = await site.browser.newContext({ viewport: VIEWPORT, locale: "en-US" });
  await context.addInitScript(watch);
  const page = await context.newPage();
  await page.goto(`${site.url}#${fragment}`);
  await sees(page, ">");
  await page.evaluate(() => document.fonts.ready);
  return page;
}

async function measureOpening(): Promise<void> {
  const openingsMs: number[] = [];
  for (let count = 0; count < VISITS; count += 1) {
    site.served.length = 0;
    openingsMs.push((await logOf(await visit("lang=ko"))).promptMs);
    await site.clear();
  }
  const [plain, compressed] = Object.values(bytesServed(site)).map((it) => (it / 1e6).toFixed(2));
  console.log(
    `First load, in Korean: ${compressed} MB, or ${plain} MB from a host that compresses nothing`,
  );
  console.log(`From navigation to the prompt, with an empty cache: ${spread(openingsMs)}`);
}

/** Plays a lesson, and returns the page's CPU time for each drawing, in each beat that has motion. */
async function play(page: Page): Promise<number[]> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const tally = async (): Promise<[number, number, number]> => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    const seconds = metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
    const { drawings, turnsMs } = await logOf(page);
    return [seconds * 1000, drawings, turnsMs.length];
  };
  const drawingsMs: number[] = [];
  while (!(await sees(page, ">")).includes("the end ·")) {
    const [busyBefore, drawnBefore, movedBefore] = await tally();
    // The second press skips the typing, and may land on the next beat.
    await page.keyboard.press("PageDown");
    await page.keyboard.press("PageDown");
    await page.waitForTimeout(PAUSE_MS);
    const [busy, drawn, moved] = await tally();
    if (moved > movedBefore) drawingsMs.push((busy - busyBefore) / (drawn - drawnBefore));
  }
  return drawingsMs;
}

async function measureMotion(): Promise<void> {
  const [turnsMs, drawingsMs, gapsMs]: [number[], number[], number[]] = [[], [], []];
  for (const lesson of LESSONS) {
    const page = await visit(`lesson=${lesson}`);
    drawingsMs.push(...(await play(page)));
    const log = await logOf(page);
    turnsMs.push(...log.turnsMs);
    gapsMs.push(...log.gapsMs);
    await site.clear();
  }
  console.log(`A moving frame in the program's thread: ${spread(turnsMs)} frames`);
  console.log(`A moving frame in the page's thread, as CPU time: ${spread(drawingsMs)} glides`);
  const late = gapsMs.filter((ms) => ms > LATE_MS).length;
  console.log(`Between the browser's frames in a motion: ${spread(gapsMs)}; ${late} came late`);
}

console.log(`Chromium ${site.browser.version()}, ${VIEWPORT.width}×${VIEWPORT.height}, no GPU`);
await measureOpening();
await measureMotion();
await site.close();
