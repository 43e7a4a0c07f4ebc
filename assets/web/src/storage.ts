// The browser's storage. It may be full, or closed to a frame from another site.

import type { Change, Scope, Send } from "./protocol.ts";

/** The site may share its origin with a course's other pages. */
const PREFIX = "keyglass:";
const SCOPES: Scope[] = ["tab", "browser"];

/** `undefined` if the browser refuses. */
function using<T>(scope: Scope, use: (storage: Storage) => T): T | undefined {
  try {
    return use(scope === "tab" ? sessionStorage : localStorage);
  } catch {
    return undefined;
  }
}

export function stored(scope: Scope): Record<string, string> {
  const entries = using(scope, (storage) => Object.entries<string>(storage)) ?? [];
  const ours = entries.filter(([key]) => key.startsWith(PREFIX));
  return Object.fromEntries(ours.map(([key, value]) => [key.slice(PREFIX.length), value]));
}

/** Returns whether the browser took it. */
export function store({ scope, key, value }: Change): boolean {
  const change = (storage: Storage): true => {
    if (value === null) storage.removeItem(PREFIX + key);
    else storage.setItem(PREFIX + key, value);
    return true;
  };
  return using(scope, change) ?? false;
}

export function forget(isUnwanted: (key: string) => boolean): void {
  for (const scope of SCOPES) {
    for (const key of Object.keys(stored(scope)).filter(isUnwanted)) {
      store({ scope, key, value: null });
    }
  }
}

/** Passes on what other tabs keep, so that this one adds to their answers and replaces none. */
export function followOtherTabs(send: Send): void {
  addEventListener("storage", ({ key, newValue, storageArea }) => {
    if (key?.startsWith(PREFIX) && storageArea === localStorage) {
      send({ type: "stored", key: key.slice(PREFIX.length), value: newValue });
    }
  });
}
