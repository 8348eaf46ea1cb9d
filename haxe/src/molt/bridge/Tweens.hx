package molt.bridge;

/** Lets the engine's tweens, which read and write plain fields, move Haxe's objects. **/
@:noCompletion
class Tweens {
	/** One for each object, since a tween takes fields over from others with the very same target. **/
	static final standIns:Dynamic = weakTable();

	/** The object itself, unless it has properties, whose getters and setters must run. **/
	public static function target(given:Dynamic):Dynamic {
		final object:Dynamic = Values.unwrapped(given);
		if (Raw.type(object) != "table" || Raw.get(object, "__properties__") == null)
			return object;
		if (Raw.get(standIns, object) == null) {
			final events:Dynamic = Raw.table();
			Raw.rawset(events, "__index", (_, name) -> Reflect.getProperty(object, name));
			Raw.rawset(events, "__newindex", (_, name, value) -> Reflect.setProperty(object, name, value));
			Raw.set(standIns, object, Raw.setmetatable(Raw.table(), events));
		}
		return Raw.get(standIns, object);
	}

	/** The fields of the engine's own objects are snake_case. **/
	public static function ends(object:Dynamic, values:Dynamic):Dynamic {
		if (Raw.type(object) == "userdata" || Raw.type(values) != "table")
			return Values.options(values);
		// The engine takes a number for a colour only under a name like `tint_color`, but a string under any.
		final table:Dynamic = Values.data(values);
		Raw.each(table, (name:Dynamic, end:Dynamic) -> if (Raw.type(end) == "number" && StringTools.endsWith(name, "Color")) {
			Raw.set(table, name, "#" + StringTools.hex(end, 6));
		});
		return table;
	}

	static function weakTable():Dynamic {
		final events:Dynamic = Raw.table();
		Raw.set(events, "__mode", "k");
		return Raw.setmetatable(Raw.table(), events);
	}
}
