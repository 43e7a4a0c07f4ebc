// The program says how wide each unusual tile is (src/web/display.rs), and all else is one cell.

import type { Terminal } from "@xterm/xterm";

/** xterm.js packs a character's properties as its width, above a bit for "joins the one before". */
const JOINS = 1;
const WIDTH_SHIFT = 1;

export function takeWidthsFromProgram(terminal: Terminal): void {
  let [width, characters, seen] = [1, 0, 0];
  terminal.parser.registerCsiHandler({ final: "z" }, (parameters) => {
    [width, characters, seen] = [Number(parameters[0]), Number(parameters[1]), 0];
    return true;
  });
  terminal.unicode.register({
    version: "keyglass",
    wcwidth: () => 1,
    charProperties: () => {
      if (seen === characters) return 1 << WIDTH_SHIFT;
      seen += 1;
      return (width << WIDTH_SHIFT) | (seen > 1 ? JOINS : 0);
    },
  });
  terminal.unicode.activeVersion = "keyglass";
}
