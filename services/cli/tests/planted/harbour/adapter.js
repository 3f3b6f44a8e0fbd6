window.playproof = window.phaserAdapter({
  player: "gull",
  goal: "boat",
  items: "fish",
  counters: { deaths: "deaths" },
  won: "won",
  controls: { left: ["ArrowLeft"], right: ["ArrowRight"], jump: ["Space"] },
});
