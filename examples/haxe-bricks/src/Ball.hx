import molt.*;

class Ball extends Piece {
	static final SPEED = 300;
	static final RADIUS = 5;

	var heading = new Vec2(0.5, -1).normalize();

	override function init() {
		super.init();
		actor.add(new Collider({radius: RADIUS}));
		actor.add(new Particles({
			rate: 160,
			life: [0.2, 0.4],
			speed: 10,
			size: 9,
			sizeOverLife: [1, 0],
			colorOverLife: [0x9fd8ff, 0x6a3dff],
			opacity: 0.5,
			blend: Add,
			zIndex: -1,
		}));
	}

	override function update(dt:Float) {
		final step = heading * SPEED * dt;
		at.move(step.x, step.y);
		if (at.x < RADIUS)
			bounce([1, 0]);
		if (at.x > Main.width - RADIUS)
			bounce([-1, 0]);
		if (at.y < RADIUS)
			bounce([0, 1]);
	}

	override function onEnter(other:Actor, contact:Contact) {
		final paddle = other.get(Paddle);
		if (paddle != null) {
			// The further from the paddle's middle, the flatter it leaves.
			heading = new Vec2(0, -1).rotate((at.x - paddle.at.x) / Paddle.WIDTH * 2);
		} else {
			bounce([contact.normalX, contact.normalY]);
			other.require(Brick).shatter();
		}
	}

	/** It can meet two bricks at once, and mustn't turn back into the second. **/
	function bounce(normal:Vec2) {
		if (heading.dot(normal) < 0)
			heading = heading.reflect(normal);
	}

	override function draw() {
		Gfx.circle(0, 0, RADIUS * 2.2, 0x9fd8ff, 0.15);
		Gfx.circle(0, 0, RADIUS);
	}
}
