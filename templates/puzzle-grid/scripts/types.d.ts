// What the scripts work with, besides the types in ../../common/types.d.ts.

/** What one level holds. A gate or a pit is there once or not at all. */
interface Stock {
  blocks: number;
  switches: number;
  gates: number;
  keys: number;
  pits: number;
  items: number;
}

/** Moves of the shortest solution: the bounds that the doc sets, and a pleasant number within them. */
interface Length {
  least: number;
  most: number;
  aim: number;
  /** Those of the other levels. */
  taken: number[];
}
