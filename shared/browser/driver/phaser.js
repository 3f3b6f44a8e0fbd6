// `phaserAdapter(names)`: the contract for an unmodified Phaser 3 or 4 game. See docs/contract.md.
import { onWindow, settings, wrap } from "./stage.js";

/** @typedef {string | ((scene: any, game: any) => any)} Name */
/**
 * @typedef {object} Names
 * @property {Name} player
 * @property {Name} [goal]
 * @property {Name} [items]
 * @property {Name} [enemies]
 * @property {Record<string, Name>} [counters]
 * @property {Name} [won]
 * @property {Name} [lost]
 * @property {string} [start] The scene to start in place of the menu.
 * @property {number} [tile] Pixels in a world unit.
 * @property {Record<string, string[]>} [controls]
 */

/** The edges of a game object or a point, in pixels with y down. @param {any} object */
function edges(object) {
  const { body } = object;
  if (body?.bounds)
    return { left: body.bounds.min.x, right: body.bounds.max.x, top: body.bounds.min.y, bottom: body.bounds.max.y };
  return body ?? object.getBounds?.() ?? { left: object.x, right: object.x, top: object.y, bottom: object.y };
}

/** @param {any} collection A group, a container or an array. @returns {any[]} */
function members(collection) {
  return collection?.getChildren?.() ?? collection?.list ?? (collection ? [collection].flat() : []);
}

/** @param {{ x: number, y: number }} a @param {{ x: number, y: number }} b */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {() => any} getGame @param {Names} names */
function adapt(getGame, names) {
  const { tile = 32 } = names;
  /** @returns {any[]} */
  const scenes = () =>
    getGame().scene.scenes.filter((/** @type {any} */ scene) => scene.sys.isActive() || scene.sys.isPaused());

  /** A name is a path from a scene, a game object's name, a data or registry key, or a running scene's key. @param {Name | undefined} name */
  const find = (name) => {
    if (name === undefined) return undefined;
    for (const scene of scenes()) {
      const found =
        typeof name === "function"
          ? name(scene, getGame())
          : (name.split(".").reduce((owner, key) => owner?.[key], scene) ??
            scene.children.getByName(name) ??
            scene.data?.get(name) ??
            scene.registry.get(name) ??
            (scene.sys.settings.key === name || undefined));
      if (found !== undefined && found !== null && found !== false) return found;
    }
    return undefined;
  };

  /** @param {any} object */
  const middle = (object) => {
    const { left, right, top, bottom } = edges(object);
    return { x: (left + right) / 2 / tile, y: -(top + bottom) / 2 / tile };
  };
  /** @param {any} object */
  const feet = (object) => ({ x: middle(object).x, y: -edges(object).bottom / tile });

  /** @param {any} sprite */
  const player = (sprite) => {
    const { left, right, top, bottom } = edges(sprite);
    const { velocity, blocked, touching, bounds } = sprite.body ?? {};
    // Matter measures speed in pixels a step, Arcade in pixels a second.
    const scale = (bounds ? 60 : 1) / tile;
    const [vx, vy] = [(velocity?.x ?? 0) * scale, -(velocity?.y ?? 0) * scale];
    const grounded = blocked ? blocked.down || touching.down : Math.abs(vy) < 0.01;
    return { ...feet(sprite), vx, vy, grounded, w: (right - left) / tile, h: (bottom - top) / tile };
  };

  /** Within this of the player's middle, an item that vanishes has been taken. @param {any} sprite */
  const reach = (sprite) => 3 * Math.max(player(sprite).w, player(sprite).h);

  /** A taken item is usually destroyed, so items are remembered, by where they were first seen. @type {Map<any, any>} */
  const seenItems = new Map();
  const items = () => {
    const present = members(find(names.items));
    for (const object of present) {
      if (seenItems.has(object)) continue;
      let id = object.name || `${Math.round(object.x)},${Math.round(object.y)}`;
      // A generator makes many in one place.
      while (present.some((other) => seenItems.get(other)?.id === id)) id += "+";
      // A restarted scene makes the same item again.
      for (const [old, item] of seenItems) if (item.id === id && !present.includes(old)) seenItems.delete(old);
      seenItems.set(object, { id, ...middle(object), taken: false });
    }
    const sprite = find(names.player);
    for (const [object, item] of seenItems) {
      const isGone = !object.active || object.visible === false;
      // When the whole scene has gone, its items were not taken. Nor was one that left by itself.
      if (isGone && !item.taken && item.hasMoved && sprite?.scene && apart(item, middle(sprite)) > reach(sprite)) seenItems.delete(object);
      else if (sprite?.scene) item.taken = isGone;
      if (!object.active) continue;
      const place = middle(object);
      Object.assign(item, place, { hasMoved: item.hasMoved || apart(item, place) > 0 });
    }
    return Array.from(seenItems.values());
  };

  let hasStarted = false;
  return {
    version: 1,
    controls: names.controls ?? { left: ["ArrowLeft"], right: ["ArrowRight"], jump: ["ArrowUp", "Space"] },
    get ready() {
      const game = getGame();
      if (!game?.isRunning) return false;
      const isLoading = game.scene.scenes.some((/** @type {any} */ scene) => scene.load?.isLoading());
      if (names.start && !hasStarted && !isLoading && scenes().length > 0) {
        hasStarted = true;
        if (!game.scene.isActive(names.start)) scenes()[0].scene.start(names.start);
      }
      return find(names.player) !== undefined;
    },
    // Arcade's bounds default to the size of the canvas, so they are the level's only if they hold the player in.
    world() {
      const sprite = find(names.player);
      const { bounds, checkCollision } = sprite?.body?.world ?? {};
      if (!sprite?.body?.collideWorldBounds || !checkCollision?.left || !checkCollision.right) return null;
      // A game may go on below an open floor, for as long as the camera follows.
      const bottom = Math.max(bounds.bottom, sprite.scene.cameras.main.worldView.bottom);
      const [w, h] = [bounds.width / tile, (bottom - bounds.y) / tile];
      return { bounds: { x: bounds.x / tile, y: -bottom / tile, w, h }, solids: [] };
    },
    observe() {
      const [sprite, goal] = [find(names.player), find(names.goal)];
      const enemies = members(find(names.enemies)).filter((enemy) => enemy.active);
      return {
        status: find(names.won) ? "won" : find(names.lost) ? "lost" : "playing",
        player: sprite?.scene ? player(sprite) : undefined,
        goal: goal && goal.active !== false ? feet(goal) : undefined,
        items: items(),
        entities: enemies.map((enemy, index) => ({ id: enemy.name || String(index), kind: "enemy", ...middle(enemy) })),
        counters: Object.fromEntries(
          Object.entries(names.counters ?? {}).map(([counter, name]) => [counter, Number(find(name) ?? 0)]),
        ),
      };
    },
  };
}

onWindow((win) => {
  if (settings.adapter === null) return;
  /** @type {any} */
  let game;
  // A bundle need not expose its game, but every game binds its own methods as it starts.
  wrap(
    win.Function.prototype,
    "bind",
    (native) =>
      function (...args) {
        const [owner] = args;
        if (!game && owner && Object.hasOwn(owner, "isBooted") && owner.loop && owner.scene) game = owner;
        return native.apply(this, args);
      },
  );
  win.phaserAdapter = (/** @type {Names} */ names) => adapt(() => game, names);
});
