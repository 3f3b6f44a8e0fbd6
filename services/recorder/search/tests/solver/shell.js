// Runs a simulation { controls, start(), step(state, held), observe(state), world(state) } as a game.
// OPTIONS plants faults in what lies between the simulation and the player.
window.run = (sim) => {
  const options = window.OPTIONS;
  const copy = (data) => JSON.parse(JSON.stringify(data));
  let state = sim.start();
  let isPlaying = !options.title;
  const down = new Set();
  addEventListener("keydown", (event) => {
    if (event.code === "Enter") isPlaying = true;
    if (!options.deadKeys?.includes(event.code)) down.add(event.code);
  });
  addEventListener("keyup", (event) => down.delete(event.code));
  const poll = () =>
    Object.fromEntries(Object.entries(sim.controls).map(([name, codes]) => [name, codes.some((code) => down.has(code))]));

  let polled = poll();
  let countdown = options.countdown ?? 0;
  const pen = document.querySelector("canvas").getContext("2d");
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    const held = options.lateKeys ? polled : poll();
    polled = poll();
    if (isPlaying && countdown-- <= 0) sim.step(state, held, true);
    pen.clearRect(0, 0, 300, 150);
    pen.fillRect(state.x + (options.sparkles ? Math.random() : 0), 100 - state.y, 4, 4);
  });

  window.playproof = {
    version: 1,
    ready: true,
    controls: sim.controls,
    observe: () => sim.observe(state),
    world: () => sim.world(state),
  };
  if (options.observedOnly) return;
  Object.assign(window.playproof, {
    save: () => copy(state),
    load: (data) => {
      state = { ...copy(data), ...(options.unsaved && { [options.unsaved]: state[options.unsaved] }) };
    },
    update: (held) => sim.step(state, held, false),
  });
};
