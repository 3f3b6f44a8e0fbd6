// Bursts of dust and sparks. A piece's place follows from its burst's age, so nothing is stepped.

/**
 * Speeds are in pixels a tick. Pieces leave within `fan` turns around straight up; a `ring` spaces them evenly.
 * @typedef {{ count: number, life: number, speed: number, fan: number, fall: number, size: number, ring?: boolean }} Spray
 */

const SPRAYS = {
  step: { count: 2, life: 16, speed: 0.7, fan: 0.4, fall: 0, size: 5 },
  dust: { count: 7, life: 20, speed: 1.7, fan: 0.52, fall: 0, size: 6 },
  ring: { count: 10, life: 20, speed: 2.6, fan: 1, fall: 0, size: 5, ring: true },
  sparks: { count: 12, life: 34, speed: 3, fan: 0.6, fall: 0.05, size: 6 },
  rubble: { count: 8, life: 36, speed: 1.4, fan: 1, fall: 0.12, size: 5 },
  blast: { count: 14, life: 32, speed: 4.5, fan: 1, fall: 0, size: 11, ring: true },
  confetti: { count: 16, life: 70, speed: 4.5, fan: 0.35, fall: 0.035, size: 7 },
};

class Particles {
  /** @type {{ spray: Spray, color: string, x: number, y: number, born: number }[]} */
  bursts = [];

  /** @param {Spray} spray @param {string} color @param {number} x @param {number} y In tiles. @param {number} clock */
  add(spray, color, x, y, clock) {
    this.bursts = this.bursts.filter((burst) => clock - burst.born < burst.spray.life);
    this.bursts.push({ spray, color, x, y, born: clock });
  }

  /**
   * @param {Pen} pen
   * @param {{ screenX(x: number): number, screenY(y: number): number }} camera
   * @param {number} clock
   */
  draw(pen, camera, clock) {
    for (const { spray, color, x, y, born } of this.bursts) {
      const age = clock - born;
      if (age >= spray.life) continue;
      const spent = age / spray.life;
      const size = Math.ceil(spray.size * (1 - spent * spent));
      const [left, top] = [camera.screenX(x) - size / 2, camera.screenY(y) - size / 2 + (spray.fall * age * age) / 2];
      pen.fillStyle = color;
      for (let piece = 0; piece < spray.count; piece++) {
        const turn = ((piece + (spray.ring ? 0 : scatter(born, piece))) / spray.count - 0.5) * spray.fan * Math.PI * 2;
        const reach = spray.speed * age * (1 - spent / 2) * (spray.ring ? 1 : 0.4 + scatter(piece, born) * 0.6);
        pen.fillRect(Math.round(left + Math.sin(turn) * reach), Math.round(top - Math.cos(turn) * reach), size, size);
      }
    }
  }
}
