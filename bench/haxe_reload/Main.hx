// Says when it is running a newly saved VERSION.
import molt.Gfx;
import molt.Input;

class Main {
	static final VERSION = 0;

	static var shown = -1;
	static var x = 0.0;

	static function update(dt:Float) {
		if (Input.down("right"))
			x += 120 * dt;
		if (shown != VERSION) {
			shown = VERSION;
			Sys.println(VERSION);
		}
	}

	static function draw() {
		Gfx.rect(x, 100, 32, 32, 0x73e3c0);
	}
}
