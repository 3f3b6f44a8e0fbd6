// What the server sends about batches, as far as the page reads it.

import type { RunState, Usage } from "./types.js";

export type Outcome = "passed" | "short" | "unusable" | "refused" | "budget" | "provider" | "system" | "unfinished";
export type Outcomes = Partial<Record<Outcome, number>>;

export interface Estimate {
  value: number;
  interval: [number, number] | null;
}

export interface Batch {
  batch: string;
  name: string;
  started: number;
  inputs: number;
  state: RunState;
  outcomes: Outcomes;
  terms: {
    models: { name: string }[];
    judge: { name: string };
    seeds: number[];
    rubric: { target: number };
    budget: { dollars: number | null };
  };
}

export interface BatchReport extends Batch {
  usage: Usage;
  seconds: number;
  models: Standing[];
  critics: { critic: string; confirmed: number; contradicted: number; unverifiable: number; contradicted_rate: number | null }[];
  caveats: string[];
  runs: Row[];
}

export interface Results {
  model: string;
  pass_rate: Estimate | null;
  score: Estimate | null;
  score_by_round: Estimate[];
  usage: Usage;
  median_work_seconds: number | null;
}

export interface Standing extends Results {
  docs: number;
  counted: number;
  outcomes: Outcomes;
  findings: { kind: string; found: number; left: number }[];
}

export interface Row {
  run: string | null;
  state: RunState;
  outcome: Outcome;
  name: string;
  model: string;
  seed: number;
  score: number | null;
  reason: string;
}

export interface Contestant extends Results {
  batch: string;
  runs: number;
  unpaired: string[];
}

export interface Pair {
  name: string;
  a: { pass_rate: number; score: number };
  b: { pass_rate: number; score: number };
  same_spec: boolean;
  gain: number;
}

export interface Comparison {
  a: Contestant;
  b: Contestant;
  pass_rate: Estimate;
  score: Estimate;
  better: number;
  worse: number;
  exam_differences: string[];
  pairs: Pair[];
}
