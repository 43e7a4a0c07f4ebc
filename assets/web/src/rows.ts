// xterm.js makes every row anew, from the first that changed down to the cursor's. Laying those out
// and painting them would take longer than a frame, so the runs of text that are the same stay.

import type { Terminal } from "@xterm/xterm";

function replaceWhatDiffers(this: Element, ...fresh: Node[]): void {
  const stale = Array.from(this.childNodes);
  let kept: ChildNode | null = null;
  while (stale.at(-1)?.isEqualNode(fresh.at(-1) ?? null)) {
    kept = stale.pop() ?? null;
    fresh.pop();
  }
  for (const [index, run] of fresh.entries()) {
    const old = stale[index];
    if (!old) this.insertBefore(run, kept);
    else if (!old.isEqualNode(run)) old.replaceWith(run);
  }
  for (const old of stale.slice(fresh.length)) old.remove();
}

export function keepUnchangedText(terminal: Terminal): void {
  const adoptRows = (): void => {
    for (const row of terminal.element?.querySelectorAll(".xterm-rows > div") ?? []) {
      row.replaceChildren = replaceWhatDiffers;
    }
  };
  adoptRows();
  terminal.onResize(() => queueMicrotask(adoptRows));
}
