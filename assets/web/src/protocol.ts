// What the page and the program say to each other. src/web/ is the other side.

/** Bytes, each as the character with its number. */
export type Bytes = string;
export type Scope = "tab" | "browser";

export interface Start {
  stored: Record<Scope, Record<string, string>>;
  locales: readonly string[];
  nowMs: number;
  hasMotion: boolean;
  limits: { linkCharacters: number; scriptBytes: number };
}

export interface Key {
  type: "key";
  /** A character, or a name such as `PageUp`. */
  key: string;
  shift?: boolean;
  ctrl?: boolean;
  alt?: boolean;
}

export interface Link {
  type: "link";
  /** The fragment, without its `#`. */
  address: string;
  fields: Record<string, string>;
  script: Bytes | null;
  drawnSeed: number;
}

export type Button = "tour" | "lessons" | "keys" | "leave" | "share" | "answers" | "save";

export type Input =
  | Key
  | Link
  | { type: "paste"; text: string }
  | { type: "click" | "scroll-up" | "scroll-down"; column: number; row: number }
  | { type: "resize"; columns: number; rows: number }
  | { type: "theme"; isDark: boolean }
  | { type: "language"; code: string }
  | { type: "button"; name: Button }
  | { type: "file"; name: string; bytes: Bytes }
  | { type: "practice"; topic: string; drawnSeed: number }
  | { type: "sheet"; key: string; student: string }
  | { type: "stored"; key: string; value: string | null };

export type Send = (...inputs: Input[]) => void;

export interface Request {
  /** Only in the first. */
  start?: Start;
  inputs: Input[];
}

export interface State {
  mode: "session" | "lesson" | "practice";
  title: string;
  address: string;
  hasTypedText: boolean;
  hasAnswers: boolean;
  isMoving: boolean;
}

export interface Change {
  scope: Scope;
  key: string;
  value: string | null;
}

export interface Labels {
  type: "labels";
  language: string;
  languages: { code: string; name: string }[];
  words: Record<string, string>;
  topics: { name: string; summary: string }[];
}

export type Offer =
  | { label: string; address: string; script: { name: string; bytes: Bytes } | null }
  | { label: string; refusal: string };

export interface Sheet {
  key: string;
  label: string;
}

export type Errand =
  | Labels
  | { type: "notice"; text: string; isBad: boolean }
  | { type: "download"; name: string; bytes: Bytes }
  | { type: "offers"; offers: Offer[]; language: string }
  | { type: "sheets"; sheets: Sheet[] };

export interface Answer {
  /** Escape codes, if the screen has changed. */
  frame: string | null;
  sleepMs: number;
  state: State;
  changes: Change[];
  errands: Errand[];
}

/** From the worker. `tookMs` is the time of the turn. */
export type Report = { answer: Answer; tookMs: number } | { failure: string; hadLoaded: boolean };
