/** The skeleton has no looks to choose from. */
type Style = Record<string, never>;

/** Hears what should be seen and heard, and where in the world. */
type Emit = (effect: string, x: number, y: number) => void;

declare const GAME: { title: string };
