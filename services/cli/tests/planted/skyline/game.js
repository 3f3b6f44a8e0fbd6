// A side-on rooftop run in three.js, on the Iterplay interface, with a variable time step.
import * as THREE from "three";

const roofs = [
  { left: 0, right: 9, top: 0 },
  { left: 11, right: 18, top: 1 },
  { left: 20.5, right: 27, top: 0 },
  { left: 29, right: 36, top: 1.5 },
];
const stars = [{ id: "s1", x: 6, y: 1 }, { id: "s2", x: 14, y: 3.5 }, { id: "s3", x: 24, y: 1 }];
const goal = { x: 34, y: 1.5 };
const SPAWN = { x: 1.5, y: 0 };

const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.appendChild(renderer.domElement);
const scene = new THREE.Scene();
scene.background = new THREE.Color("#f4a261");
scene.add(new THREE.HemisphereLight("#ffffff", "#443355", 2.5));
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight, 0.1, 100);
function block(w, h, d, color, x, y) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(w, h, d), new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(x, y + h / 2, 0);
  scene.add(mesh);
  return mesh;
}
roofs.forEach((roof) => block(roof.right - roof.left, 8, 3, "#264653", (roof.left + roof.right) / 2, roof.top - 8));
block(0.3, 2.5, 0.3, "#2a9d8f", goal.x, goal.y);
const starMeshes = stars.map((star) => block(0.4, 0.4, 0.4, "#e9c46a", star.x, star.y));
const runner = block(0.6, 1, 0.6, "#e76f51", 0, 0);

let player, collected, deaths, complete, events;
function reset() {
  player = { ...SPAWN, vx: 0, vy: 0, grounded: true };
  [collected, deaths, complete, events] = [new Set(), 0, false, []];
}
reset();

const keys = new Set();
addEventListener("keydown", (event) => keys.add(event.key));
addEventListener("keyup", (event) => keys.delete(event.key));
const roofAt = (x) => roofs.find((roof) => x > roof.left - 0.3 && x < roof.right + 0.3);

function simulate(dt) {
  player.vx = 7 * (keys.has("ArrowRight") - keys.has("ArrowLeft"));
  if (keys.has(" ") && player.grounded) player.vy = 12;
  const x = Math.min(35.5, Math.max(0.3, player.x + player.vx * dt));
  if (!(roofAt(x)?.top > player.y)) player.x = x;
  player.y += player.vy * dt - 15 * dt * dt;
  player.vy -= 30 * dt;
  const roof = roofAt(player.x);
  player.grounded = roof !== undefined && player.y <= roof.top;
  if (player.grounded) [player.y, player.vy] = [roof.top, 0];
  for (const star of stars) if (Math.hypot(star.x - player.x, star.y - player.y - 0.5) < 0.9) collected.add(star.id);
  if (player.y < -6) {
    events.push({ type: "oob", intentional: true });
    deaths++;
    Object.assign(player, SPAWN, { vy: 0 });
  }
  complete = Math.abs(player.x - goal.x) < 0.7;
}

let previous = performance.now();
renderer.setAnimationLoop((now) => {
  if (!complete) simulate(Math.min((now - previous) / 1000, 0.05));
  previous = now;
  runner.position.set(player.x, player.y + 0.5, 0);
  starMeshes.forEach((mesh, i) => {
    mesh.visible = !collected.has(stars[i].id);
    mesh.rotation.y = now / 300;
  });
  camera.position.set(player.x + 2, 3, 12);
  renderer.render(scene, camera);
});

window.iterplay = {
  ready: true,
  reset,
  getState: () => ({
    player: { ...player },
    goal,
    collectibles: stars.map((star) => ({ ...star, collected: collected.has(star.id) })),
    deaths,
    levelComplete: complete,
    events: events.splice(0),
  }),
};
