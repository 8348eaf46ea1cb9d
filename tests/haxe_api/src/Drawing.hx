import Check.fails;
import Check.same;
import molt.*;

class Drawing {
	static final RED = {r: 1, g: 0, b: 0, a: 1};
	static final GREEN = {r: 0, g: 1, b: 0, a: 1};
	static final BLUE = {r: 0, g: 0, b: 1, a: 1};

	static function shot(picture:() -> Void):Readback {
		final target = Gfx.target("shot", 16, 16);
		Gfx.drawTo(target, () -> {
			Gfx.clear(0);
			picture();
		});
		return Gpu.read(target).wait();
	}

	public static function flat() {
		final held:Dynamic = [0, 0, 1, 1], corners = [0, 8, 8, 8, 8, 16, 0, 16];
		final colors = [0xff0000, 0x00ff00];
		final image = Gfx.imageFromPixels("two", 2, 1, colors);
		same(image.pixel(1, 0), GREEN);
		same(Gfx.imageFromPixels("mixed", 3, 1, [0xff0000, "#00ff00", [0, 0, 1]]).pixel(2, 0), BLUE);
		final seen = shot(() -> {
			Gfx.rect(0, 0, 4, 4, [1, 0, 0]);
			Gfx.rect(4, 0, 4, 4, held);
			Gfx.rectOutline(8, 0, 4, 4, "#00ff00");
			Gfx.polygon(corners, 0x00ff00);
			Gfx.blend(Add);
			Gfx.sprite(image.region(0, 0, 1, 1), 12, 12, null, 4);
		});
		same([seen.pixel(1, 1), seen.pixel(5, 1), seen.pixel(8, 1), seen.pixel(3, 12), seen.pixel(12, 12)], [RED, BLUE, GREEN, GREEN, RED]);

		final style:TextOptions = {size: 20, lineHeight: 2, font: null};
		same(Gfx.measureText("a\nb", style).height > Gfx.measureText("a\nb", {size: 20}).height, true);
		same(Gfx.measureText(6 / 2), Gfx.measureText("3"));
		fails(() -> Gfx.measureText("a", ({sise: 1} : Dynamic)), 'did you mean "size"');
		fails(() -> Gfx.polygon(([0, 0, null, 1] : Dynamic)), "item 2 of an array for the engine is null");
	}

	public static function shaders() {
		final shader = Gpu.shader("shapes.wgsl");
		final flat = [-1., -1, 3, -1, -1, 3];
		final floats = haxe.io.Float32Array.fromArray(flat);
		final forms:Array<Dynamic> = [
			flat,
			[[-1, -1], [3, -1], [-1, 3]],
			[new Vec2(-1, -1), new Vec2(3, -1), new Vec2(-1, 3)],
			[{place: [-1, -1]}, {place: [3, -1]}, {place: [-1, 3]}],
			haxe.ds.Vector.fromArrayCopy(flat),
			floats,
			floats.view.buffer,
		];
		for (i in 0...forms.length) {
			final vertices = [Gpu.buffer('form $i', forms[i])];
			final bind = {look: {tintColor: [0, 1, 0, 1], shift: new Vec2()}};
			same(shot(() -> Gpu.draw(shader, {vertices: vertices, bind: bind, colorWrite: true, cull: None})).pixel(8, 8), GREEN);
		}

		final target = Gpu.target("floats", {width: 2, format: Rgba8, kind: Texture2d});
		Gpu.pass({target: target, clear: [1, 0, 0, 1]}, () -> Gpu.draw(shader, {
			vertices: Gpu.buffer("flat", flat),
			bind: ["look" => {tintColor: [0, 0, 1, 1], shift: [0, 0]}],
			blend: {color: {source: One, target: One}, alpha: {source: One}},
		}));
		same(Gpu.read(target).wait().pixel(0, 0), {r: 1, g: 0, b: 1, a: 1});

		final values = Gpu.buffer("values", [1, 2, 3]);
		values.write([5], 8);
		Gpu.dispatch(Gpu.shader("scale.wgsl", {constants: {scaleBy: 2}}), {bind: {someValues: values}, groups: [3, 1, 1]});
		same(Gpu.read(values).wait().numbers(), [2, 4, 10]);

		final ring:Array<Dynamic> = [];
		ring.push(ring);
		fails(() -> Gpu.buffer("ring", ring), "does it contain itself?");
	}

	public static function solid() {
		final root = Gfx3d.node({scale: [1, 1, 1]});
		final red = Gfx3d.material("red", {color: 0xff0000, unlit: true, alphaMode: Opaque});
		final box = Gfx3d.node({parent: root, name: "box", mesh: Gfx3d.box({size: 2}), material: red, castsShadow: false});
		box.position = [0, 0, -1];
		box.light = {intensity: 2};
		same([box.worldPosition.z, box.light.intensity, box.bounds().max.x], [-1, 2, 1]);
		same(box.light.color, [1, 1, 1, 1]);
		same([root.children()[0] == box, root.find("box") == box, box.castsShadow], [true, true, false]);
		same(box.children(), []);
		same(Gfx3d.mesh("rows", {positions: [[0, 0, 0], [2, 0, 0], [0, 1, 0]], indices: [0, 1, 2]}).bounds().max.x, 2);
		same(Gfx3d.mesh("vectors", {positions: [new Vec3(), new Vec3(3, 0, 0), new Vec3(0, 1, 0)]}).bounds().max.x, 3);
		final camera:Camera3d = {position: [0, 0, 5], projection: Perspective};
		same(shot(() -> Gfx3d.draw(root, {camera: camera, sun: false, toneMapping: None})).pixel(8, 8), RED);
		same(Gfx3d.stats().drawCalls, 1);
		same(Gfx3d.ray(32, 32, camera).direction.z, -1);

		final model = Gfx3d.model("island.glb"), island = Gfx3d.node({model: model});
		island.play(0);
		same(island.animation, model.animations()[0]);
		same(model.duration(0), model.duration(island.animation));
	}
}
