import Check.fails;
import Check.same;
import molt.*;

using molt.MathTools;

enum Loot {
	Nothing;
	Coins(count:Int, ?note:String);
}

class Hero {
	public var loot = [Nothing, Coins(3)];
	public var place = new Vec2(1, 2);

	public function new() {}

	public function greet()
		return 'at ${place.x}';
}

class Plain {
	static final parts = new Vec2(1, 2).unpack();

	public static function vectors() {
		final a = new Vec2(3, 4), half = 0.5;
		same(a.length(), 5);
		same(parts, {x: 1, y: 2});
		same((a + a * 2 - 1).unpack(), {x: 8, y: 11});
		same((2 * -a / (half + half)).unpack(), {x: -6, y: -8});
		same((a - (a - a * (half + 1))).y, 6);
		same([a == new Vec2(3, 4), a != new Vec2(3), a == null], [true, true, false]);
		var moved = a;
		moved += new Vec2(1, 1);
		same([moved.x, a.x], [4, 3]);
		same('$a', Std.string((a : Dynamic)));

		final ints = [0, 1, 0], held:Dynamic = [0, 0, 1];
		final converted:Vec3 = [1, 0.5, 0];
		same(converted.y, 0.5);
		same(new Vec3(1, 0, 0).cross(ints).z, 1);
		same(new Vec3(0, 0, 2).dot(held), 2);
		same(new Vec4(new Vec3(1, 2, 3), 4).xyz.z, 3);
		fails(() -> a.dot(held), "a list of 2 numbers");

		final turn = Quat.axisAngle([0, 0, 1], Math.PI / 2);
		same((turn * new Vec3(1, 0, 0)).y, 1);
		same((turn * turn).toAxisAngle().angle, Math.PI);
		final matrix = Mat4.translation([5, 6, 7]) * Mat4.scaling([1, 2, 3]) * Mat4.scaling(2);
		same([matrix.get(0, 0), matrix.get(1, 3), matrix.column(3).z], [2, 6, 7]);
		same(matrix.toList()[12], 5);
		same(new Mat4(matrix.toList()) == matrix, true);
		same(matrix.decompose().scale.z, 6);
		same([7.clamp(0, 5), MathTools.ease(QuadIn, 0.5)], [5, 0.25]);
	}

	public static function basics() {
		same(Molt.args, ["one", "two"]);
		same(Molt.once("key", () -> [1, 2]), [1, 2]);
		same(Molt.stats().gpu.bufferUploads, 0);
		final start = Molt.frame();
		try {
			Molt.wait(0.05);
			Molt.nextFrame();
		} catch (_) {}
		same(Molt.frame() - start, 4);
		same(Profile.zone("zone", () -> 5), 5);
		final molt = [1];
		same(Molt.frame() > molt[0] + molt.length, true);
		Debug.watch("list", [1, 2]);

		Input.bind("jump", ["space", "pad:a"]);
		same([Input.down("jump"), Input.gamepad() == null], [false, true]);
		same(Input.wheel(), {x: 0, y: 0});
		same([Window.size(), Gfx.size()], [{width: 64, height: 64}, {width: 64, height: 64}]);
		final size = Gfx.size;
		same(size().width, 64);

		Term.print(1, 0, "hi", {color: 0xff0000, bold: true});
		same([Term.cell(1, 0).text, Term.window(2, 0, 1, 1).text().charAt(0)], ["h", "i"]);
		same(Term.cell(1, 0).color, 0xff0000);
		same(Term.cell(-1, 0), null);
		Term.clear();

		final sound = Audio.soundFromSamples("beep", [for (i in 0...800) i % 2], {rate: 8000});
		same(sound.duration, 0.1);
		final voice = Audio.play(sound, {fadeIn: 0.01, bus: Audio.bus("effects")});
		same([voice.playing, voice.wait().playing], [true, false]);
	}

	public static function functions() {
		var made = 0;
		function make(note:String) {
			made++;
			return new Hero();
		}
		final greet = make('a "(,\\').greet, nested = [make("").greet].map(each -> make(each()).greet);
		same([greet(), nested[0]()], ["at 1", "at 1"]);
		same(made, 3);

		var next = () -> 1;
		final none:Null<() -> Int> = made < 0 ? next : null;
		final fields = {first: next, none: none, inner: [() -> {deep: next}].pop()};
		next = () -> 2;
		same([fields.first(), fields.none, fields.inner().deep()], [1, null, 2]);
	}

	/** A headless game's random numbers are seeded. **/
	static function anyValue(depth:Int):Dynamic {
		switch Std.random(depth == 0 ? 4 : 8) {
			case 0: return null;
			case 1: return Std.random(2) == 0;
			case 2: return Std.random(9) / 2;
			case 3: return 'text ${Std.random(9)}';
			case 4 | 5: return [for (_ in 0...Std.random(4)) anyValue(depth - 1)];
		}
		final object = {};
		for (name in ["length", "name", "someKey", "other_key", "1"]) {
			final value = Std.random(3) == 0 ? anyValue(depth - 1) : null;
			if (value != null)
				Reflect.setField(object, name, value);
		}
		return object;
	}

	public static function stored() {
		final level = Files.data("level.json");
		same(level.spawn_points, [[1, 2], [3, 4]]);
		same(level.gaps, [1, null, 3]);
		same(level.none, []);
		same(Files.list().contains("level.json"), true);

		same(Save.read("slot"), null);
		final plain = {bestScore: 3, none: [], empty: {}, holes: [null, 1.5, null], deep: [{length: 2, list: [["a"]]}]};
		Save.write("slot", plain);
		same(Save.read("slot"), plain);

		final random = [for (_ in 0...200) anyValue(4)];
		Save.write("slot", random);
		same(Save.read("slot"), random);

		final hero = new Hero();
		Save.write("slot", {hero: hero, again: hero, byName: ["a" => [1]], byNumber: [7 => "x"], byLoot: [Coins(1) => 2]});
		final read:{hero:Hero, again:Hero, byName:Map<String, Array<Int>>, byNumber:Map<Int, String>, byLoot:Map<Loot, Int>} = Save.read("slot");
		same([read.hero is Hero, read.hero == read.again, read.hero == hero], [true, true, false]);
		same(read.hero.greet(), "at 1");
		same([read.hero.loot[0] == Nothing, read.hero.loot[1].match(Coins(3, null))], [true, true]);
		same([read.byName["a"][0], read.byLoot[Coins(1)]], [1, 2]);
		same(read.byNumber[7], "x");

		final ring:Dynamic = {};
		ring.next = ring;
		fails(() -> Save.write("slot", ring), "a cycle can't be saved");
		fails(() -> Save.write("slot", {fn: () -> 1}), "is a function");
		same(Save.delete("slot"), true);
	}
}
