// The interface that the doc's test rig uses.

window.rig = {
  score: () => session.state.destroyed,
  reset: () => session.restart(),
};
