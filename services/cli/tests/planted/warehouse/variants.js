export const clean = {
  plain: [],
  "every parcel is needed": [["if (this.touches(exit))", "if (this.touches(exit) && this.parcels.every(Boolean))"]],
  "saves a best time": [["const shift = new Shift();", 'const shift = new Shift();\nlocalStorage.visits = Number(localStorage.visits ?? 0) + 1;\nshift.at.x += Number(localStorage.visits);']],
};

export const faulty = {
  "card walled in": ["goal_unreachable", ['"W   W  pW c    W"', '"W   W  pWcW    W"']],
  "parcel walled in": ["item_unreachable", ['"W      W       W",\n  "W p W', '"WWWWW  W       W",\n  "W p W'], ['"WWW WWWW ', '"WWW   WW ']],
  "trap room": ["softlock", ["if (this.outcome !== \"playing\") return;", "if (this.outcome !== \"playing\") return;\n    if (this.at.x < 160 && this.at.y < 100) north = false;"]],
  "hole in the outer wall": ["out_of_bounds", ['"W      W       W"', '"       W       W"']],
  "no collision going south": ["inside_solid", ["if (!this.isBlocked(this.at.x, this.at.y + dy))", "if ((dy < 0 && this.at.y > 200) || !this.isBlocked(this.at.x, this.at.y + dy))"]],
  "west key unwired": ["input_ignored", ["if (code === bound)", 'if (code === bound && name !== "west")']],
  "ticks once a frame": ["refresh_rate_dependent", ["for (owed += ticker.deltaMS; owed >= 16.66; owed -= 1000 / 60) ", ""]],
  "canvas never attached": ["blank_screen", ["document.body.append(app.canvas);", ""]],
  "save forgets the card": ["false_report", ["save: () => copy(shift)", "save: () => { const { hasCard: _card, guard: _guard, ...rest } = copy(shift); return rest; }"], ["Object.assign(shift, copy(saved))", "Object.assign(shift, copy({ ...shift, ...saved }))"]],
};
