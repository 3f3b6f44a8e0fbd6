// Breakout as a black box: an HTML menu, a setInterval loop and keyCode input.
var ctx = document.getElementById("court").getContext("2d");
var menu = document.getElementById("menu");
var paddle, ball, bricks, score, lives, timer;
var direction = 0;

function serve() {
  ball = { x: paddle, y: 320, dx: Math.random() * 4 - 2, dy: -4 };
}

function newGame() {
  menu.style.display = "none";
  paddle = 320;
  score = 0;
  lives = 3;
  bricks = [];
  for (var i = 0; i < 40; i++) bricks.push({ x: (i % 10) * 64, y: 40 + Math.floor(i / 10) * 20 });
  serve();
  timer = setInterval(frame, 16);
}

function move() {
  paddle = Math.max(50, Math.min(590, paddle + direction * 6));
  ball.x += ball.dx;
  ball.y += ball.dy;
  if (ball.x < 0 || ball.x > 640) ball.dx = -ball.dx;
  if (ball.y < 0) ball.dy = 4;
  if (ball.y > 335 && Math.abs(ball.x - paddle) < 55) ball = { x: ball.x, y: 335, dx: (ball.x - paddle) / 12, dy: -4 };
  var hit = bricks.findIndex((brick) => ball.x >= brick.x && ball.x < brick.x + 64 && ball.y >= brick.y && ball.y < brick.y + 20);
  if (hit >= 0) {
    bricks.splice(hit, 1);
    ball.dy = -ball.dy;
    score += 10;
  }
  if (ball.y > 360) {
    lives--;
    serve();
  }
  if (lives === 0 || bricks.length === 0) {
    clearInterval(timer);
    menu.style.display = "grid";
  }
}

function frame() {
  move();
  ctx.fillStyle = "#101820";
  ctx.fillRect(0, 0, 640, 360);
  bricks.forEach(function (brick) {
    ctx.fillStyle = "hsl(" + brick.y * 3 + ", 70%, 55%)";
    ctx.fillRect(brick.x + 1, brick.y + 1, 62, 18);
  });
  ctx.fillStyle = "#fee715";
  ctx.fillRect(paddle - 50, 340, 100, 8);
  ctx.fillRect(ball.x - 4, ball.y - 4, 8, 8);
  ctx.fillText("Score " + score + "   Lives " + lives, 10, 20);
}

document.getElementById("start").onclick = function () {
  this.blur();
  newGame();
};
document.onkeydown = function (event) {
  direction = { 37: -1, 39: 1 }[event.keyCode] || direction;
};
document.onkeyup = function () {
  direction = 0;
};
