import molt.*;

using molt.MathTools;

class Paddle extends Piece {
	public static final WIDTH = 84;
	static final SPEED = 380;

	override function init() {
		super.init();
		actor.add(new Collider({width: WIDTH, height: 10}));
	}

	override function update(dt:Float) {
		final way = Main.playing ? Input.axis("move_left", "move_right") : chase();
		at.x = (at.x + way * SPEED * dt).clamp(WIDTH / 2, Main.width - WIDTH / 2);
	}

	/** How it steers by itself: for the ball, and a little to one side. **/
	function chase():Float {
		final balls = World.actors(Ball);
		if (balls.length == 0)
			return 0;
		final aim = balls[0].require(Transform).x + 20 * Math.sin(Molt.time());
		return ((aim - at.x) / 16).clamp(-1, 1);
	}

	override function draw() {
		Gfx.roundedRect(-WIDTH / 2 - 4, -9, WIDTH + 8, 18, 9, 0x8f7dff, 0.2);
		Gfx.roundedRect(-WIDTH / 2, -5, WIDTH, 10, 5, 0xe6e1ff);
	}
}
