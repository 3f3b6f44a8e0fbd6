const everyFrame = (loop) => [["timer = setInterval(frame, 16);", loop], ["clearInterval(timer);", "cancelAnimationFrame(timer);"]];

export const clean = {
  plain: [],
  "mouse control": [["document.onkeyup =", "document.onmousemove = function (event) {\n  paddle = event.clientX;\n};\ndocument.onkeyup ="]],
};

export const faulty = {
  "an alert at game over": ["runtime_error", ['menu.style.display = "grid";', 'alert("Game over");\n    menu.style.display = "grid";']],
  "third brick throws": ["runtime_error", ["score += 10;", "score += 10;\n    if (score === 30) powerUps.push(ball);"]],
  "game over throws": ["runtime_error", ["clearInterval(timer);", 'clearInterval(timer);\n    document.getElementById("final").textContent = score;']],
  "freezes on a lost ball": ["hang", ["lives--;", "while (ball.y > 0) ball.y++;"]],
  "wrong element id": ["boot_failure", ['getElementById("court")', 'getElementById("canvas")']],
  "clears after drawing": ["blank_screen", ["lives, 10, 20);", "lives, 10, 20);\n  ctx.clearRect(0, 0, 640, 360);"]],
  "moves once a frame": ["refresh_rate_dependent", ...everyFrame("(function loop() {\n    timer = requestAnimationFrame(loop);\n    frame();\n  })();")],
};
