// Packs looks into bytes, little-endian. src/rollout/wire.rs reads them.
//
// A rollout is any number of LOOK records, then END or FAULT. A look is:
//   flags u8, tick u32, x y vx vy f64, x y before f32, [w h goal.x goal.y f64, when they have changed],
//   a count u8 of movers (entity u32, x y f32), changes (kind u8, index u32, [a counter's value f64]), 0 u8.

import { COUNTER, Scene } from "./rollout-scene.js";

/** @import { RawObservation } from "./types.js" */

export const END = 0;
export const FAULT = 1;
const LOOK = 2;

const WON = 1;
const LOST = 2;
const GROUNDED = 4;
const DIED = 8;
const HAS_GOAL = 16;
const NEW_CONSTANTS = 32;
const LONGEST_LOOK_WITHOUT_CHANGES = 128;

let bytes = new Uint8Array(1 << 16);
let view = new DataView(bytes.buffer);
let length = 0;
const constants = new Float64Array(4);

/** @param {number} size */
function reserve(size) {
  if (length + size <= bytes.length) return;
  bytes = new Uint8Array(bytes.buffer.transfer(2 * (length + size)));
  view = new DataView(bytes.buffer);
}

/** @param {number} value */
function u8(value) {
  bytes[length++] = value;
}

/** @param {number} value */
function u32(value) {
  view.setUint32(length, value, true);
  length += 4;
}

/** @param {number} value */
function f32(value) {
  view.setFloat32(length, value, true);
  length += 4;
}

/** @param {number} value */
function f64(value) {
  view.setFloat64(length, value, true);
  length += 8;
}

/** @param {number} tag */
export function writeEnd(tag) {
  reserve(1);
  u8(tag);
}

/**
 * @param {RawObservation} seen
 * @param {{ tick: number, died: boolean, beforeX: number, beforeY: number, scene: Scene, changes: number[] }} play
 */
export function writeLook({ status, player, goal, entities }, play) {
  const { changes } = play;
  reserve(LONGEST_LOOK_WITHOUT_CHANGES + 5 * changes.length);
  const w = player?.w ?? 0;
  const h = player?.h ?? 0;
  const goalX = goal?.x ?? 0;
  const goalY = goal?.y ?? 0;
  const isNew = w !== constants[0] || h !== constants[1] || goalX !== constants[2] || goalY !== constants[3];
  u8(LOOK);
  u8(
    (status === "won" ? WON : 0) |
      (status === "lost" ? LOST : 0) |
      (player?.grounded ? GROUNDED : 0) |
      (play.died ? DIED : 0) |
      (goal ? HAS_GOAL : 0) |
      (isNew ? NEW_CONSTANTS : 0),
  );
  u32(play.tick);
  f64(player?.x ?? 0);
  f64(player?.y ?? 0);
  f64(player?.vx ?? 0);
  f64(player?.vy ?? 0);
  f32(play.beforeX);
  f32(play.beforeY);
  if (isNew) {
    constants.set([w, h, goalX, goalY]);
    constants.forEach(f64);
  }
  const { count, at } = Scene.movers;
  u8(count);
  for (let i = 0; i < count; i++) {
    u32(play.scene.entities.indices[at[i]]);
    f32(entities?.[at[i]].x ?? 0);
    f32(entities?.[at[i]].y ?? 0);
  }
  for (let i = 0; i < changes.length; i += 3) {
    u8(changes[i]);
    u32(changes[i + 1]);
    if (changes[i] === COUNTER) f64(changes[i + 2]);
  }
  u8(0);
}

export function takeRecords() {
  const records = bytes.subarray(0, length).toBase64();
  length = 0;
  constants.fill(0);
  return records;
}
