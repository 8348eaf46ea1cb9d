import Check.fails;
import Check.same;
import molt.*;

class Enemy extends Component {
	public final log:Array<String> = [];

	override function dependencies():Array<Class<Dynamic>>
		return [Transform];

	override function init()
		log.push('init ${actor.name}');

	override function removed()
		log.push("removed");

	override function onEnter(other:Actor, contact:Contact)
		log.push('${other.name} ${contact.normalX}');
}

class Bat extends Enemy {
	public var flown = 0.;

	override function update(dt:Float)
		flown += dt;

	override function draw() {
		super.draw();
		Gfx.rect(0, 0, 4, 4, 0x00ff00);
	}
}

class Wings extends Component {
	override function dependencies():Array<Class<Dynamic>>
		return [Enemy];
}

class Meter {
	public var fillLevel = 0.;
	public var glowColor = 0x000000;
	public var place = new Vec2();
	public var doubled(get, set):Float;

	var half = 0.;

	public function new() {}

	function get_doubled()
		return half * 2;

	function set_doubled(value:Float)
		return (half = value / 2) * 2;

	public function hit(self:Actor, other:Actor, contact:Contact)
		fillLevel = contact.normalX;
}

class Acting {
	static var volume = 0.;

	static function placed(x:Float, y:Float, name = ""):Actor {
		final actor = World.actor({name: name});
		actor.add(new Transform({x: x, y: y}));
		return actor;
	}

	static function clear() {
		for (actor in World.actors())
			actor.dispose();
	}

	public static function actors() {
		final actor = World.actor({name: "ship", space: WorldSpace});
		final at = actor.add(new Transform({x: 1, scaleX: 2}));
		at.scaleY += 2;
		same([at.x, at.scaleX, at.scaleY], [1, 2, 3]);
		same([actor.get(Transform) == at, actor.get(Motion) == null], [true, true]);
		final held:Dynamic = actor;
		same([held is Actor, held is Image, at is Transform, at is Motion, cast(held, Actor) == actor], [true, false, true, false, true]);
		same(at.worldPosition(1, 1), {x: 3, y: 3});
		fails(() -> actor.require(Motion), "the actor has no Motion");
		fails(() -> new Motion({drag: Math.NaN}), "drag");

		final look = actor.add(new Renderable({source: {shape: Circle}, zIndex: 2, color: 0x102030}));
		same([look.source.shape == Circle, look.color == 0x102030, look.blend == Alpha], [true, true, true]);
		look.source = {shape: Hexagon};
		look.color = [1, 0, 0];
		same([look.source.shape, look.color], (["hexagon", 0xff0000] : Array<Dynamic>));
		same([for (each in World.actors(Renderable)) each.name], ["ship"]);
		final kind:Dynamic = Motion;
		actor.add(new Motion());
		same([actor.remove(look), actor.remove(Renderable), actor.remove(kind)], [true, false, true]);

		final scores = [actor => 5];
		same(scores[World.find("ship")], 5);
		World.camera().bounds = {width: 640, height: 640};
		same(World.camera().bounds, {x: 0, y: 0, width: 640, height: 640});
		World.camera().bounds = null;
		same(World.toWorld(World.toScreen(World.point(3, 4))), {x: 3, y: 4, space: "world"});
		same(World.burst(0, 0, 5, {life: [1, 2], speed: [1.5, 2], colorOverLife: [0xffffff, 0], sizeOverLife: [1, 0]}).get(Particles) != null, true);

		World.after(0.01, actor.dispose);
		Molt.wait(0.05);
		same(actor.disposed, true);
		clear();
	}

	public static function components() {
		fails(() -> World.actor().add(new Bat()), "Transform");
		fails(() -> World.actor().add(new Meter()), "extends molt.Component");
		final actor = placed(8, 8, "bat"), bat = actor.add(new Bat());
		actor.add(new Wings());
		placed(0, 0).add(new Enemy());
		same([actor.get(Bat) == bat, actor.get(Enemy) == bat, bat.actor == actor], [true, true, true]);
		same([World.actors(Bat).length, World.actors(Enemy).length], [1, 2]);
		fails(() -> actor.remove(Enemy), "Wings");

		var screen:Null<Readback> = null;
		Main.picture = () -> {
			World.draw();
			screen = Gpu.read();
		};
		Molt.wait(0.1);
		Main.picture = null;
		final point = World.toScreen(World.point(9, 9));
		same(screen.wait().pixel(Std.int(point.x), Std.int(point.y)).g, 1);
		same(bat.flown, 0.1);
		actor.dispose();
		same(bat.log, ["init bat", "removed"]);
		clear();
	}

	public static function contacts() {
		final left = placed(0, 0, "left"), right = placed(6, 0, "right"), meter = new Meter();
		final log = [];
		final enemy = left.add(new Enemy());
		final absent:Null<(Actor, Actor, Contact) -> Void> = Molt.frame() < 0 ? meter.hit : null;
		left.add(new Collider({radius: 4, meets: ["default"], onEnter: meter.hit, onStay: absent}));
		final collider = right.add(new Collider({radius: 4, onEnter: (self, other, contact) -> log.push(self.name + other.name)}));
		collider.onExit = (self, other, contact) -> log.push('parted ${Reflect.hasField(contact, "normalY")}');
		Molt.wait(0.05);
		same([meter.fillLevel, collider.touching().length], [-1, 1]);
		same(enemy.log[1], "right -1");
		same([left.get(Collider).meets, collider.meets], [["default"], null]);
		final hit = World.raycast(20, 0, 0, 0, {layers: ["default"]});
		same([hit.x, hit.normalX], [10, 1]);
		same([World.raycast(20, 20, 30, 30), World.overlapPoint(50, 50)], [null, []]);
		right.get(Transform).teleport(100, 0);
		Molt.wait(0.05);
		same(log, ["rightleft", "parted true"]);
		clear();
	}

	public static function tweens() {
		final at = placed(0, 0).get(Transform), meter = new Meter(), plain = {someValue: 0.};
		var finished = 0;
		World.tween(at, 0.1, {scaleX: 3});
		World.tween(plain, 0.1, {someValue: 4}, {onFinish: () -> finished++});
		World.tween(Acting, 0.1, {volume: 1});
		World.tween(meter, 9, {fillLevel: 100});
		World.tween(meter, 0.1, {fillLevel: 2, doubled: 8, glowColor: 0xff00ff, place: [1, 2]}, {easing: QuadOut, onFinish: () -> finished++});
		Molt.wait(0.05);
		same(meter.glowColor & 0x00ff00, 0);
		World.tween(new Meter(), 0.1, {fillLevel: 1}).wait();
		same([at.scaleX, plain.someValue, volume, finished], [3, 4, 1, 2]);
		same([meter.fillLevel, meter.doubled, meter.glowColor, meter.place.y], [2, 8, 0xff00ff, 2]);
		fails(() -> World.tween(meter, 1, {missing: 1}), "missing");
		clear();
	}

	public static function tiles() {
		final map = placed(0, 0).add(new TileMap({tileWidth: 8, cells: [[1, 0], [0, 2]], solid: true, oneWay: [2]}));
		same([map.get(1, 1), map.cellAt(9, 1)], ([{tile: 2, orientation: "upright"}, {column: 1, row: 0}] : Array<Dynamic>));
		map.load({cells: ["#A"], legend: {"#": 3, "A": {tile: 4, orientation: FlipX}}});
		same([map.get(0, 0).tile == 3, map.get(1, 0).orientation == FlipX], [true, true]);
		map.load({cells: Files.data("level.json").cells});
		map.set(0, 1, Std.int(6 / 2));
		same([map.rows, map.get(0, 1).tile], [2, 3]);

		final actor = placed(0, 0), ended = [];
		actor.add(new Renderable({source: {image: Gfx.imageFromPixels("sheet", 2, 1, [0, 0])}}));
		final animation = actor.add(new Animation({
			frameWidth: 1,
			clips: {turnLeft: {frames: [1, 2], rate: 60, loop: false}},
			onFinish: name -> ended.push(name),
		}));
		same(animation.play("turnLeft").wait().frame, 2);
		Molt.nextFrame();
		same(ended, ["turnLeft"]);

		final walker = placed(4, -20);
		walker.add(new Collider({width: 4, height: 4, kind: Solid}));
		final character = walker.add(new Character({jumpHeight: 10}));
		Molt.wait(0.5);
		same([character.onFloor, character.floor == map.actor], [true, true]);
		clear();
	}

	public static function physics() {
		var normal = 0.;
		placed(0, 40).add(new Body({kind: Static, shapes: [{shape: Polygon, points: [-50, 0, 50, 0, 0, 20]}]}));
		final ball = placed(0, 20).add(new Body({shape: Circle, radius: 8, velocityY: 100, onEnter: (_, _, contact) -> normal = contact.normalY}));
		Molt.wait(0.3);
		same(normal, -1);
		same(Physics.raycast(0, 0, 0, 100).body == ball, true);
		same(Physics.joint({kind: Rope, body: ball, toAnchor: [0, 0], length: 40}).length, 40);

		Physics3d.setGravity([0, 0, 0]);
		final body = Physics3d.body({kind: Dynamic, size: [2, 2, 2], angularVelocity: new Vec3()});
		body.velocity = [0, 1, 0];
		same(Physics3d.raycast([5, 0, 0], [-1, 0, 0]).point.x, 1);
		body.dispose();
		clear();
	}

	public static function scenes() {
		final log:Array<Dynamic> = [], given = {list: [1]};
		World.scene("first", {init: () -> log.push("bare"), leave: () -> log.push("left")});
		World.scene("second", {init: data -> log.push(data == given), update: dt -> if (log.length == 3) log.push(dt)});
		same(World.goTo("first").wait().state == Current, true);
		World.goTo("second", given).wait();
		Molt.wait(0.05);
		same(log, (["bare", true, "left", 1 / 60] : Array<Dynamic>));
	}
}
