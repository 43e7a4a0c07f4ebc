// Clicks, taps, the wheel and swipes. A drag is left to xterm.js, where it selects text.

import type { Terminal } from "@xterm/xterm";
import type { Send } from "./protocol.ts";

/** A pointer that moves less than this has not been dragged. */
const SLACK_PIXELS = 8;
/** A wheel or a finger scrolls by one notch for this much. */
const NOTCH_PIXELS = 40;
/** A tap this near the prompt's row asks for the keyboard. */
const PROMPT_ROWS = 2;

export function listenToPointer(terminal: Terminal, grid: HTMLElement, send: Send): void {
  let pressed: PointerEvent | undefined;
  let [lastY, scrolled] = [0, 0];

  const cellAt = ({ clientX, clientY }: MouseEvent): { column: number; row: number } => {
    const { left, top, width, height } = grid.getBoundingClientRect();
    return {
      column: Math.max(0, Math.floor(((clientX - left) / width) * terminal.cols)),
      row: Math.max(0, Math.floor(((clientY - top) / height) * terminal.rows)),
    };
  };
  const scroll = (pixels: number, at: MouseEvent): void => {
    scrolled += pixels;
    if (Math.abs(scrolled) < NOTCH_PIXELS) return;
    send({ type: scrolled < 0 ? "scroll-up" : "scroll-down", ...cellAt(at) });
    scrolled = 0;
  };

  grid.addEventListener("pointerdown", (event) => {
    [pressed, lastY, scrolled] = [event.button === 0 ? event : undefined, event.clientY, 0];
  });
  grid.addEventListener("pointermove", (event) => {
    if (pressed && event.pointerType === "touch") scroll(lastY - event.clientY, pressed);
    lastY = event.clientY;
  });
  grid.addEventListener("pointerup", (event) => {
    const moved = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y);
    pressed = undefined;
    if (moved === undefined || moved > SLACK_PIXELS) return;
    send({ type: "click", ...cellAt(event) });
    if (event.pointerType !== "touch") return;
    // A tablet's keyboard would cover the panels at every tap.
    const rowsAway = Math.abs(cellAt(event).row - terminal.buffer.active.cursorY);
    terminal.blur();
    terminal.textarea?.setAttribute("inputmode", rowsAway <= PROMPT_ROWS ? "text" : "none");
    terminal.focus();
  });
  terminal.attachCustomWheelEventHandler((event) => {
    // With Ctrl, the wheel zooms the page.
    if (event.ctrlKey) return false;
    event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    scroll(event.deltaY * (isInPixels ? 1 : NOTCH_PIXELS), event);
    return false;
  });
}
