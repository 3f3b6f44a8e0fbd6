// What src/map.rs sends. World units, y up.

export type Point = { x: number; y: number };
export type Rect = Point & { w: number; h: number };
export type Persona = "random" | "speedrunner" | "newbie";

export interface Maps {
  /** The player's size. */
  body: number;
  levels: Level[];
}

export interface Level {
  start: Point;
  goal: Point | null;
  bounds: Rect | null;
  solids: Rect[];
  footing: Rect[];
  items: (Point & { id: string })[];
  entities: (Point & { id: string; kind: string })[];
  cell: number;
  /** A row of squares, its first column and its last. */
  reached: [number, number, number][];
  is_partial: boolean;
  unreachable: string[];
  undecided: string[];
  /** The solver's has no persona. */
  paths: [Persona | null, Point[]][];
  deaths: [Persona, Point][];
  marks: { finding: string; place: Point; target: Point | null }[];
}

export type Spot = Point & { count: number };
