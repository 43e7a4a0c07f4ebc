// The terminal in the page: its font, its size and its colours.

import { FitAddon } from "@xterm/addon-fit";
import { type ITheme, Terminal } from "@xterm/xterm";
import type { Input, Send } from "./protocol.ts";
import { keepUnchangedText } from "./rows.ts";
import { store, stored } from "./storage.ts";
import { takeWidthsFromProgram } from "./widths.ts";

const FONT = '"DejaVu Mono"';
const FONTS = `${FONT}, "Keyglass Hangul", monospace`;
/** That font's cell, in ems. */
const CELL = { width: 1233 / 2048, height: 2384 / 2048 };
/** The panels are at their best from the first size, and need the second. */
const ROOMY = { columns: 120, rows: 36 };
const LEAST = { columns: 80, rows: 24 };
/** On an upright tablet, more rows than this would only be empty. */
const MOST_USEFUL_ROWS = 48;
/** Widths of a cell, in CSS pixels. Text does not shrink past the first just to be roomy. */
const READABLE_CELL = 8;
const SMALLEST_CELL = 5;
const ZOOM = "zoom";
/** On the usual one, a narrower window would wrap the rows, and could leave the picture scrolled. */
const ALTERNATE_SCREEN = "\x1b[?1049h";

/** The program's dark theme has colour 234 as its paper. Recordings use this shade. */
const DARK_PAPER = "#15181e";
const FIRST_EXTENDED_COLOUR = 16;
const DARK: ITheme = {
  background: DARK_PAPER,
  foreground: "#e4e4e4",
  cursor: "#ffaf00",
  selectionBackground: "#5fafff55",
  extendedAnsi: Object.assign([], { [234 - FIRST_EXTENDED_COLOUR]: DARK_PAPER }),
};
const LIGHT: ITheme = {
  background: "#ffffff",
  foreground: "#1c1c1c",
  cursor: "#d75f00",
  selectionBackground: "#005faf33",
};

export class Screen {
  readonly terminal = new Terminal({
    allowProposedApi: true,
    scrollback: 0,
    cursorStyle: "bar",
    cursorWidth: 2,
    cursorInactiveStyle: "none",
    altClickMovesCursor: false,
    fontFamily: FONTS,
  });
  readonly #fit = new FitAddon();
  readonly #dark = matchMedia("(prefers-color-scheme: dark)");
  readonly #holder: HTMLElement;
  /** CSS pixels that the visitor has added to a cell's width. */
  #zoom = Number(stored("browser")[ZOOM]) || 0;

  /** xterm.js measures its cells once, so the font has to come first. */
  static async open(holder: HTMLElement, send: Send): Promise<Screen> {
    await Promise.allSettled(["", "bold"].map((it) => document.fonts.load(`${it} 1em ${FONT}`)));
    return new Screen(holder, send);
  }

  private constructor(holder: HTMLElement, send: Send) {
    this.#holder = holder;
    takeWidthsFromProgram(this.terminal);
    this.terminal.loadAddon(this.#fit);
    this.terminal.open(holder);
    this.terminal.write(ALTERNATE_SCREEN);
    keepUnchangedText(this.terminal);
    if (matchMedia("(pointer: coarse)").matches) {
      this.terminal.textarea?.setAttribute("inputmode", "none");
    }
    this.#layOut();
    this.terminal.onResize(() => send(this.size()));
    new ResizeObserver(() => this.#layOut()).observe(holder);
    this.#dark.addEventListener("change", () => send(this.followTheme()));
    // The Korean font comes only when it is needed. A change of fonts makes xterm.js measure anew.
    document.fonts.addEventListener("loadingdone", () => {
      this.terminal.options.fontFamily = FONT;
      this.terminal.options.fontFamily = FONTS;
    });
  }

  size(): Input {
    return { type: "resize", columns: this.terminal.cols, rows: this.terminal.rows };
  }

  followTheme(): Input {
    this.terminal.options.theme = this.#dark.matches ? DARK : LIGHT;
    return { type: "theme", isDark: this.#dark.matches };
  }

  /** Returns whether text can still get smaller, and larger. */
  canZoom(): [boolean, boolean] {
    const cell = this.#cell();
    return [cell > SMALLEST_CELL, cell < this.#cellThatFits(LEAST)];
  }

  zoom(pixels: number): void {
    this.#zoom = this.#cell() + pixels - this.#naturalCell();
    store({ scope: "browser", key: ZOOM, value: String(this.#zoom) });
    this.#layOut();
  }

  /** In whole pixels of the device, so that the pieces of a line or a box meet. */
  #cellThatFits({ columns, rows }: typeof LEAST): number {
    const { clientWidth, clientHeight } = this.#holder;
    // A row's height is rounded up, by at most one pixel.
    const rowHeight = Math.floor((clientHeight / rows) * devicePixelRatio) - 1;
    const byHeight = (rowHeight * CELL.width) / CELL.height;
    const pixels = Math.min((clientWidth / columns) * devicePixelRatio, byHeight);
    return Math.max(1, Math.floor(pixels)) / devicePixelRatio;
  }

  #naturalCell(): number {
    const filling = this.#cellThatFits({ columns: 1, rows: MOST_USEFUL_ROWS });
    return Math.max(this.#cellThatFits(ROOMY), filling, READABLE_CELL);
  }

  #cell(): number {
    const wanted = Math.max(this.#naturalCell() + this.#zoom, SMALLEST_CELL);
    const whole = Math.round(wanted * devicePixelRatio) / devicePixelRatio;
    return Math.min(whole, this.#cellThatFits(LEAST));
  }

  #layOut(): void {
    const [cell, style] = [this.#cell(), this.#holder.style];
    // Browsers round a font's size down to a hundredth, and xterm.js clips a row to what it measured.
    this.terminal.options.fontSize = Math.ceil((cell / CELL.width) * 100) / 100 + 0.001;
    this.#fit.fit();
    const margin = Math.floor((this.#holder.clientWidth - this.terminal.cols * cell) / 2);
    style.setProperty("--cell", `${cell}px`);
    style.setProperty("--margin", `${margin}px`);
    this.#holder.dispatchEvent(new Event("layout"));
  }
}
