import molt.*;

class Brick extends Piece {
	static final WIDTH = 44;
	static final HEIGHT = 18;
	static final POINTS = 10;

	final color:Color;

	var size = 0.0;

	/** It pops up after `delay` seconds. **/
	public function new(color:Color, delay:Float) {
		super();
		this.color = color;
		World.tween(this, 0.35, {size: 1}, {delay: delay, easing: BackOut});
	}

	override function init() {
		super.init();
		actor.add(new Collider({width: WIDTH, height: HEIGHT}));
	}

	public function shatter() {
		Main.score += POINTS;
		World.burst(at.x, at.y, 40, {
			source: {shape: Box},
			color: color,
			areaWidth: WIDTH,
			areaHeight: HEIGHT,
			size: [2, 6],
			speed: [20, 130],
			spin: [-8, 8],
			life: [0.5, 1.1],
			gravityY: 260,
			opacityOverLife: [1, 1, 0],
		});
		actor.dispose();
	}

	override function draw() {
		Gfx.scale(size);
		Gfx.roundedRect(-WIDTH / 2 - 3, -HEIGHT / 2 - 3, WIDTH + 6, HEIGHT + 6, 7, color, 0.12);
		Gfx.roundedRect(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, 4, color);
		Gfx.roundedRect(-WIDTH / 2 + 3, -HEIGHT / 2 + 2, WIDTH - 6, 4, 2, 0xffffff, 0.35);
	}
}
