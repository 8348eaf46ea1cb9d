// Run this with `molt run`, then change it and save: the game carries on with your edit.
import molt.Gfx;
import molt.Input;
import molt.Molt;
import molt.Vec2;

class Main {
	static final title = "My game";
	static final width = 640;
	static final height = 360;

	static final SPEED = 200;
	static final COLOR = 0x73e3c0;
	static final PLAYER_RADIUS = 16;
	static final COIN_RADIUS = 8;

	static var player = new Vec2(320, 180);
	static var coin = new Vec2(480, 180);
	static var score = 0;

	static function init() {
		Input.bind("move_left", ["left", "a", "pad:left_stick_left"]);
		Input.bind("move_right", ["right", "d", "pad:left_stick_right"]);
		Input.bind("move_up", ["up", "w", "pad:left_stick_up"]);
		Input.bind("move_down", ["down", "s", "pad:left_stick_down"]);
	}

	static function update(dt:Float) {
		if (Input.pressed("escape"))
			Molt.quit();
		final way = new Vec2(Input.axis("move_left", "move_right"), Input.axis("move_up", "move_down"));
		player += way * SPEED * dt;

		if (player.distance(coin) < PLAYER_RADIUS + COIN_RADIUS) {
			score++;
			coin = new Vec2(40 + Std.random(width - 80), 60 + Std.random(height - 100));
		}
	}

	static function draw() {
		Gfx.clear(0x101020);
		Gfx.circle(coin.x, coin.y, COIN_RADIUS, 0xffc857);
		Gfx.circle(player.x, player.y, PLAYER_RADIUS, COLOR);
		Gfx.text('Score $score', 16, 12, {size: 20});
		Gfx.text("Arrow keys move", width - 16, 16, {align: Right, color: 0x9aa3b8});
	}
}
