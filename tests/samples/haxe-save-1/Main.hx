import molt.Save;

enum Item {
	Key;
	Potion(strength:Int);
}

class Hero {
	public var name = "Ada";

	public function new() {}
}

class Main {
	static function init() {
		if (Sys.args().contains("write"))
			Save.write("slot", {hero: new Hero(), items: [Key, Potion(3)], gaps: [1, null, 3], seen: ["cave" => 2], none: {}});
		final saved:{hero:Hero, items:Array<Item>, gaps:Array<Null<Int>>, seen:Map<String, Int>, none:{}} = Save.read("slot");
		Sys.println('${Std.isOfType(saved.hero, Hero)} ${saved.hero.name} ${saved.items} ${saved.gaps} ${saved.seen["cave"]}');
		Sys.println('${saved.items[1].match(Potion(3))} ${Std.isOfType(saved.none, Array)}');
	}
}
