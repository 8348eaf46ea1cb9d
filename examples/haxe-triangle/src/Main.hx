// A triangle with a shader of its own. Leave it running, and edit a corner, the speed or triangle.wgsl.
import molt.Gpu;

class Main {
	static final title = "Triangle";
	static final width = 320;
	static final height = 320;

	static final SPEED = 0.6;

	// The fields have the names of the shader's inputs.
	static final corners = [
		{place: [0.0, 0.8], color: [1.0, 0.3, 0.4]},
		{place: [-0.7, -0.4], color: [0.2, 0.9, 0.7]},
		{place: [0.7, -0.4], color: [0.3, 0.4, 1.0]},
	];

	static var angle = 0.0;

	static function update(dt:Float) {
		angle += SPEED * dt;
	}

	static function draw() {
		// Asking again is cheap: the same path gives the same shader, and the same data uploads nothing.
		final shader = Gpu.shader("triangle.wgsl");
		final vertices = Gpu.buffer("corners", corners);
		Gpu.pass({clear: 0x101020}, () -> Gpu.draw(shader, {vertices: vertices, bind: {angle: angle}}));
	}
}
