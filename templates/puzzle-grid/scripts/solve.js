// A breadth-first search by the game's own rules. Playproof repeats it on the running game, and trusts only that.

/**
 * The boards along a shortest solution that presses every switch and fills every pit, from the start on.
 * Boards on which too few blocks can still get there are dropped, which makes it several times quicker.
 * @param {Level} level
 * @param {number} budget The most boards to look at.
 * @returns {{ boards: Board[] | null, cost: number }}
 */
export function solve(level, budget) {
  const steps = Object.values(level.steps);
  const pits = level.things.filter((thing) => thing.kind === "pit").map((pit) => pit.cell);
  const targets = [...level.switches, ...pits];
  const isLive = liveCells(level, targets);
  const pastGates = thingsPastGates(level);
  const [boards, parents] = [[level.start], [-1]];
  const layouts = [layoutOf(level.start)];
  /** For each layout of blocks and things, the cells on which the player has stood. @type {Map<string, Uint8Array>} */
  const seen = new Map([[layouts[0], new Uint8Array(level.tiles.length)]]);
  for (let index = 0; index < boards.length && index < budget; index++) {
    const board = boards[index];
    const stood = /** @type {Uint8Array} */ (seen.get(layouts[index]));
    stood[board.at] = 1;
    for (const step of steps) {
      if (level.tiles[board.at + step] === "wall") continue;
      const next = moved(level, board, step);
      if (!next) continue;
      let [layout, cells] = [layouts[index], stood];
      if (next.blocks !== board.blocks || next.used !== board.used) {
        const needsBlocks = (next.used & pastGates) === 0;
        if (needsBlocks && next.blocks.filter((cell) => isLive[cell]).length < targets.length) continue;
        layout = layoutOf(next);
        cells = seen.get(layout) ?? new Uint8Array(level.tiles.length);
        seen.set(layout, cells);
      }
      if (cells[next.at]) continue;
      cells[next.at] = 1;
      boards.push(next);
      parents.push(index);
      layouts.push(layout);
      if (isSolved(level, next)) return { boards: wayTo(boards, parents), cost: index };
    }
  }
  return { boards: null, cost: Math.min(boards.length, budget) };
}

/** Their bits. A player who comes back with one may shove the blocks anywhere. @param {Level} level */
function thingsPastGates({ start, steps, tiles, things }) {
  const near = new Set([start.at]);
  for (const cell of near) {
    for (const step of Object.values(steps)) if (!["wall", "gate"].includes(tiles[cell + step])) near.add(cell + step);
  }
  return things.reduce((bits, { cell, bit }) => (near.has(cell) ? bits : bits | bit), 0);
}

/** @param {Board} board */
function layoutOf({ blocks, used }) {
  return `${used}:${blocks.toSorted((a, b) => a - b).join()}`;
}

/** @param {Board[]} boards @param {number[]} parents */
function wayTo(boards, parents) {
  const way = [];
  for (let index = boards.length - 1; index >= 0; index = parents[index]) way.push(boards[index]);
  return way.reverse();
}

/** By cell, whether a block there has filled a pit or could be pushed to a target. @param {Level} level @param {number[]} targets */
function liveCells({ tiles, steps }, targets) {
  const isLive = new Uint8Array(tiles.length);
  const found = [...targets];
  for (const cell of [SUNK, ...targets]) isLive[cell] = 1;
  for (const cell of found) {
    for (const step of Object.values(steps)) {
      if (isLive[cell + step] || tiles[cell + step] === "wall" || tiles[cell + 2 * step] === "wall") continue;
      isLive[cell + step] = 1;
      found.push(cell + step);
    }
  }
  return isLive;
}

/** The rows of a level with another board as its start. Nothing on it may be used up. @param {string[]} rows @param {Board} board */
export function rowsWith(rows, { at, blocks }) {
  const width = Math.max(...rows.map((row) => row.length));
  /** @type {(mark: string, cell: number) => string} */
  const restate = (mark, cell) => {
    const bare = { P: ".", B: ".", "*": "o" }[mark] ?? mark;
    return cell === at ? "P" : !blocks.includes(cell) ? bare : bare === "o" ? "*" : "B";
  };
  return rows.map((row, y) => [...row].map((mark, x) => restate(mark, y * width + x)).join(""));
}
