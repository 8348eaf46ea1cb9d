// Bricks. It plays itself until you press Left or Right. Leave it running, and edit any of its classes.
import molt.*;

class Main {
	static final title = "Bricks";
	public static final width = 640;
	public static final height = 360;

	static final LIVES = 3;

	// A letter is a brick of that colour.
	static final WALL = [
		"..aaaaaaaa..",
		".bbbbbbbbbb.",
		"cccc.cc.cccc",
		"dddddddddddd",
		".ee.eeee.ee.",
	];
	static final COLORS = ["a" => 0xff5d8f, "b" => 0xff9f5a, "c" => 0xffd76a, "d" => 0x5fe3b3, "e" => 0x5ab0ff];

	// These keep their values when you save.
	public static var score = 0;
	public static var lives = LIVES;
	public static var playing = false;

	static var paddle:Paddle;

	static function init() {
		Input.bind("move_left", ["left", "a", "pad:left_stick_left"]);
		Input.bind("move_right", ["right", "d", "pad:left_stick_right"]);
		paddle = spawn(width / 2, height - 28, new Paddle());
		buildWall();
		Molt.task("rounds", () -> while (true) playRound());
	}

	static function update(dt:Float) {
		if (Input.pressed("escape"))
			Molt.quit();
		if (!playing && (Input.pressed("move_left") || Input.pressed("move_right"))) {
			playing = true;
			score = 0;
		}
	}

	/** A task can wait, so a round reads from top to bottom. **/
	static function playRound() {
		Molt.wait(0.8);
		final ball = spawn(paddle.at.x, paddle.at.y - 16, new Ball());
		while (ball.at.y < height + 20 && World.actors(Brick).length > 0)
			Molt.nextFrame();
		final missed = ball.at.y > height;
		ball.actor.dispose();

		if (missed) {
			World.camera().shake(6);
			lives--;
		}
		if (lives == 0) {
			lives = LIVES;
			playing = false;
			buildWall();
		} else if (!missed) {
			buildWall();
		}
	}

	static function buildWall() {
		for (old in World.actors(Brick))
			old.dispose();
		for (row in 0...WALL.length)
			for (column in 0...WALL[row].length) {
				final color = COLORS[WALL[row].charAt(column)];
				if (color != null)
					spawn(56 + column * 48, 64 + row * 22, new Brick(color, (row + column) * 0.03));
			}
	}

	static function spawn<T:Piece>(x:Float, y:Float, piece:T):T {
		final actor = World.actor();
		actor.add(new Transform({x: x, y: y}));
		return actor.add(piece);
	}

	static function draw() {
		for (band in 0...45) {
			final depth = band / 45;
			Gfx.rect(0, band * 8, width, 8, [0.04 + 0.07 * depth, 0.04 + 0.02 * depth, 0.1 + 0.12 * depth]);
		}
		for (star in 0...70)
			Gfx.circle((star * star * 37) % width, (star * 97) % height, 0.9, 0xcfd6ff, 0.25 + 0.2 * Math.sin(Molt.time() * 2 + star));
		World.draw();

		Gfx.text('$score', 32, 14, {size: 24});
		for (life in 0...LIVES)
			Gfx.circle(width - 38 - life * 16, 29, 5, 0xffffff, life < lives ? 0.9 : 0.15);
		if (!playing)
			Gfx.text("Press Left or Right to play", width / 2, 21, {size: 13, align: Center, color: 0x9aa3c8});
	}
}
