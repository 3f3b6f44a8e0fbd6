export const clean = {
  plain: [],
  "canvas renderer": [["Phaser.AUTO", "Phaser.CANVAS"]],
};

export const faulty = {
  "the sea does not kill": ["out_of_bounds", ["this.gull.y > 400", "this.gull.y < -400"]],
  "fish throws": ["runtime_error", ["fish.destroy()", '{ fish.destroy(); this.sound.play("gulp"); }']],
  "missing scene plugin": ["boot_failure", ['physics: { default: "arcade", arcade: { gravity: { y: 1100 } } },', ""]],
  "jump is on another key": ["input_ignored", ["this.cursors.space.isDown", "this.cursors.shift.isDown"]],
  "pier too far": ["goal_unreachable", ["[490, 900], [970, 1280]", "[490, 860], [1140, 1280]"], ["[1080, 270]", "[800, 270]"]],
  "fish in the sky": ["item_unreachable", ["[180, 270]", "[120, 40]"]],
};
