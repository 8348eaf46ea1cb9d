import molt.Molt;

/** Runs each part in turn, and says how many checks it made. tests/test_haxe_externs.py reads that. **/
class Main {
	static final width = 64;
	static final height = 64;

	/** What the next frames draw. **/
	public static var picture:Null<() -> Void>;

	static function init() {
		Molt.task("checks", () -> {
			final parts = [
				{name: "vectors", run: Plain.vectors},
				{name: "basics", run: Plain.basics},
				{name: "functions", run: Plain.functions},
				{name: "stored", run: Plain.stored},
				{name: "2d", run: Drawing.flat},
				{name: "gpu", run: Drawing.shaders},
				{name: "3d", run: Drawing.solid},
				{name: "actors", run: Acting.actors},
				{name: "components", run: Acting.components},
				{name: "contacts", run: Acting.contacts},
				{name: "tweens", run: Acting.tweens},
				{name: "tiles", run: Acting.tiles},
				{name: "physics", run: Acting.physics},
				{name: "scenes", run: Acting.scenes},
			];
			for (part in parts) {
				Check.count = 0;
				part.run();
				Sys.println('${part.name} ${Check.count}');
			}
			Molt.quit();
		});
	}

	static function draw() {
		if (picture != null)
			picture();
	}
}
