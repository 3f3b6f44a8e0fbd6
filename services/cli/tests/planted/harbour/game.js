// A Phaser platformer with arcade physics, in pixels. It knows nothing of Playproof; adapter.js names its parts.
(() => {
  const PIERS = [[0, 420], [490, 900], [970, 1280]];
  const CRATES = [[260, 40], [700, 56]];
  const FISH = [[180, 270], [455, 215], [720, 195], [1080, 270]];

  class Harbour extends Phaser.Scene {
    create() {
      this.deaths = 0;
      this.won = false;
      this.physics.world.setBounds(0, 0, 1280, 360, true, true, false, false);
      this.cameras.main.setBounds(0, 0, 1280, 360);
      this.add.rectangle(640, 345, 1280, 30, 0x1c5d99);
      const solids = this.physics.add.staticGroup();
      for (const [from, to] of PIERS) solids.add(this.add.rectangle(from, 300, to - from, 60, 0x7b5b3a).setOrigin(0));
      for (const [x, size] of CRATES) solids.add(this.add.rectangle(x, 300 - size, size, size, 0xc49a5a).setOrigin(0));
      this.fish = this.physics.add.staticGroup(FISH.map(([x, y]) => this.add.circle(x, y, 8, 0xffd166)));
      this.boat = this.physics.add.existing(this.add.rectangle(1230, 270, 40, 60, 0xef476f), true);
      this.gull = this.physics.add.existing(this.add.rectangle(60, 280, 22, 28, 0xffffff));
      this.gull.body.setCollideWorldBounds(true);
      this.physics.add.collider(this.gull, solids);
      this.physics.add.overlap(this.gull, this.fish, (_, fish) => fish.destroy());
      this.physics.add.overlap(this.gull, this.boat, () => (this.won = true));
      this.cameras.main.startFollow(this.gull);
      this.cursors = this.input.keyboard.createCursorKeys();
    }

    update() {
      const body = this.gull.body;
      body.setVelocityX(this.won ? 0 : 200 * (this.cursors.right.isDown - this.cursors.left.isDown));
      if (this.cursors.space.isDown && body.blocked.down) body.setVelocityY(-430);
      if (this.gull.y > 400) {
        this.deaths++;
        body.reset(60, 280);
      }
    }
  }

  return new Phaser.Game({
    type: Phaser.AUTO,
    width: 640,
    height: 360,
    backgroundColor: "#8ecae6",
    physics: { default: "arcade", arcade: { gravity: { y: 1100 } } },
    scene: Harbour,
  });
})();
