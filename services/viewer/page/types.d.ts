// What the server sends, as far as the page reads it, and how pages and tabs are called.

import type { Child } from "./lib/dom.js";
import type { Query } from "./lib/route.js";

export interface Visit {
  path: string[];
  query: URLSearchParams;
  /** Aborts when the user leaves. */
  signal: AbortSignal;
  setTitle(title: string): void;
}
export type Page = (visit: Visit) => Promise<Child>;

export interface TabVisit {
  run: Run;
  /** The one that the user chose, or else the best. Null until one is known. */
  version: Version | null;
  query: URLSearchParams;
  /** Aborts when the tab is left or drawn again. */
  signal: AbortSignal;
  hasTab(id: string): boolean;
  /** A part that is drawn now, and again whenever the run changes. */
  live(draw: (run: Run) => Child): HTMLElement;
  /** The address of a tab of this run, for the same version unless `query.v` names another. */
  link(tab: string, query?: Query): string;
}

export interface Tab {
  id: string;
  label: string;
  draw(visit: TabVisit): Child;
  /** Shown if left out. */
  isShown?(run: Run): boolean;
  /** A figure beside the label. */
  count?(run: Run, version: Version | null): number;
  /** The tab is drawn again when this changes, or the version does. */
  watches?(run: Run): unknown;
}

export type RunState = "running" | "waiting" | "interrupted" | "stopped" | "passed" | "short" | "failed";

export interface Usage {
  calls: number;
  cached_calls: number;
  input_tokens: number;
  output_tokens: number;
  dollars: number;
}

export interface Summary {
  run: string;
  state: RunState;
  reason: string;
  name: string;
  title: string;
  batch: string | null;
  model: string;
  roles: Record<string, string>;
  usage: Usage;
  started: number;
  seconds: number;
  target: number;
  best: number | null;
  score: number | null;
}

export interface Run extends Summary {
  versions: Version[];
  calls: Call[];
  jobs: { job: string; stage: string; task: string; retry: number; state: "open" | "waiting" | "failed"; cause?: string }[];
  assets: { name: string; service: string; paid_requests: number; file?: string; preview?: string | null; summary?: string; cause?: string }[];
  is_test: boolean;
  is_refused: boolean;
  seed: number;
  /** Ids of the findings that a baseline accepts. */
  accepted: string[];
  /** By version number, the version that it was made from. */
  bases: Record<number, number>;
  /** By the key of a finding's clip, the ticks that it shows. */
  clip_ticks: Record<string, [number, number]>;
  /** The newest. A tab gets the one that judged its version in its place. */
  doc: Doc;
  /** Oldest first, each with the number of the last version that it judged. */
  earlier_docs: [number, Doc][];
  timeline: Span[];
  waits: { stage: string; reason: string; until: { time?: number; answered?: string } }[];
  /** What a command needs to reach the same store, such as ` --home DIR`. */
  flags: string;
}

export interface Version {
  n: number;
  round: number;
  hash: string;
  score: number;
  kept: boolean;
  reason: string;
  notes: string[];
  checks: Check[];
  findings: Finding[];
  fixed: string[];
  play: {
    page: string;
    contract: string;
    browser: string;
    reached_gameplay: boolean;
    game_seconds: number;
    filmed_seconds: number;
    deterministic: boolean;
    state_hash: string;
    notes: string[];
  };
  media: { clips: Clip[]; reel: string | null };
}

export interface Check {
  id: string;
  criterion: string;
  result: "pass" | "fail" | "unknown" | "not_applicable";
  expected: number | null;
  measured: number | null;
  unit: string;
  line: number | null;
  note: string;
  findings: string[];
}

export interface Finding {
  id: string;
  kind: string;
  subject: string;
  verdict: "confirmed" | "unverifiable" | "contradicted";
  severity: "low" | "medium" | "high";
  summary: string;
  evidence: string;
  test: "built_in" | "none" | { cel: string };
  tape: string | null;
  tick: number | null;
  place: { x: number; y: number } | null;
  clip: string | null;
  on_new_ground: boolean;
}

export interface Clip {
  label: string;
  tape: string;
  ticks: [number, number];
  video: string;
  sheet: string;
}

export interface Call {
  round: number;
  role: string;
  model: string;
  usage: Usage;
}

export interface Doc {
  /** Empty for a game that is tested without a doc. */
  blocks: Block[];
  requirements: { id: string; line: number; text: string }[];
  /** Ids of the requirements whose measured 1 or 0 means yes or no. */
  features: string[];
  skipped: { line: number; text: string; reason: string }[];
  assumptions: string[];
}

export interface Block {
  kind: "text" | "heading" | "item" | "header" | "row" | "code";
  depth: number;
  lines: [number, number];
  cells: ["span" | "strong" | "em" | "del" | "code", string][][];
}

/** One task. Times are seconds of the run's running time. */
export interface Span {
  stage: string;
  task: string;
  round: number;
  version: number;
  parent: number | null;
  began: number;
  ended: number | null;
  state: "open" | "waiting" | "done" | "failed" | "dropped";
  note: string;
}
