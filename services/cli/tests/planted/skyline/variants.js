export const clean = {
  plain: [],
  "an HTML HUD": [["let previous =", 'document.body.insertAdjacentHTML("beforeend", \'<b style="position: fixed; top: 8px; left: 8px">Reach the mast</b>\');\nlet previous =']],
};

export const faulty = {
  "falls by accident": ["out_of_bounds", [", intentional: true", ""]],
  "respawn over a gap": ["death_loop", ["Object.assign(player, SPAWN, { vy: 0 })", "Object.assign(player, { x: 10, y: -4, vy: 0 })"]],
  "one flat roof": ["trivial_win", ["{ left: 0, right: 9, top: 0 },", "{ left: 0, right: 36, top: 0 },"], ["x: 14, y: 3.5", "x: 14, y: 2"]],
  "camera faces away": ["blank_screen", ["3, 12);", "3, -12);"]],
  "a fixed step a frame": ["refresh_rate_dependent", ["Math.min((now - previous) / 1000, 0.05)", "1 / 60"]],
  "imports a missing export": ["boot_failure", ['import * as THREE from "three";', 'import * as THREE from "three";\nimport { Geometry } from "three";']],
  "last roof too high": ["goal_unreachable", ["right: 36, top: 1.5", "right: 36, top: 4"], ["x: 34, y: 1.5", "x: 34, y: 4"]],
  "star too high": ["item_unreachable", ["x: 24, y: 1", "x: 24, y: 7"]],
};
