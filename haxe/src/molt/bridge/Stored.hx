package molt.bridge;

/**
	Haxe's values as the plain tables of saves and data files.

	What a table alone can't tell has a field for it: `__length` for an array with nulls, `__object` for a
	structure with no fields, `__enum`, `__map` and `__class`. These are in players' saves, so they never change.
**/
@:noCompletion
class Stored {
	/** What has been converted already, which keeps shared values shared and lets the engine find cycles. **/
	final seen:Dynamic = Raw.table();

	function new() {}

	public static function write(value:Dynamic):Dynamic {
		return new Stored().encode(value);
	}

	public static function read(value:Dynamic):Dynamic {
		return new Stored().decode(value);
	}

	function encode(value:Dynamic):Dynamic {
		if (Raw.type(value) != "table")
			return value;
		if (Raw.get(seen, value) != null)
			return Raw.get(seen, value);
		final table:Dynamic = Raw.table();
		Raw.set(seen, value, table);
		if (Raw.rawget(value, "__enum__") != null) {
			Raw.set(table, "__enum", Type.getEnumName(Type.getEnum(value)));
			Raw.set(table, "name", Type.enumConstructor(value));
			Raw.set(table, "arguments", encode(Type.enumParameters(value)));
		} else if (Values.isArray(value)) {
			final array:Array<Dynamic> = value;
			for (i in 0...array.length)
				Raw.set(table, i + 1, encode(array[i]));
			if (array.indexOf(null) >= 0)
				Raw.set(table, "__length", array.length);
		} else if (Std.isOfType(value, haxe.Constraints.IMap)) {
			final map:haxe.Constraints.IMap<Dynamic, Dynamic> = value;
			final keys = [for (key in map.keys()) key];
			Raw.set(table, "__map", Type.getClassName(Type.getClass(value)));
			Raw.set(table, "keys", encode(keys));
			Raw.set(table, "values", encode([for (key in keys) map.get(key)]));
		} else {
			Raw.each(value, (key:Dynamic, field:Dynamic) -> if (Values.isField(key)) Raw.set(table, key, encode(field)));
			if (Raw.get(value, "__class__") != null)
				Raw.set(table, "__class", Type.getClassName(Type.getClass(value)));
			else if (Raw.next(table, null).r1 == null)
				Raw.set(table, "__object", true);
		}
		return table;
	}

	function decode(table:Dynamic):Dynamic {
		if (Raw.type(table) != "table")
			return table;
		if (Raw.get(seen, table) != null)
			return Raw.get(seen, table);
		if (Raw.get(table, "__enum") != null)
			return remember(table, enumValue(table));
		if (Raw.get(table, "__map") != null) {
			final map:haxe.Constraints.IMap<Dynamic, Dynamic> = remember(table, Type.createInstance(classNamed(Raw.get(table, "__map")), []));
			final keys:Array<Dynamic> = decode(Raw.get(table, "keys"));
			final values:Array<Dynamic> = decode(Raw.get(table, "values"));
			for (i in 0...keys.length)
				map.set(keys[i], values[i]);
			return map;
		}
		final length = lengthOf(table);
		if (length != null) {
			final array:Array<Dynamic> = remember(table, []);
			for (i in 0...length)
				array[i] = decode(Raw.get(table, i + 1));
			return array;
		}
		final className:String = Raw.get(table, "__class");
		final object:Dynamic = remember(table, className == null ? {} : Type.createEmptyInstance(classNamed(className)));
		Raw.each(table, (key:Dynamic, field:Dynamic) -> if (key != "__class" && key != "__object") Raw.set(object, Raw.tostring(key), decode(field)));
		return object;
	}

	function remember(table:Dynamic, value:Dynamic):Dynamic {
		Raw.set(seen, table, value);
		return value;
	}

	function enumValue(table:Dynamic):Dynamic {
		final typeName:String = Raw.get(table, "__enum");
		final name:String = Raw.get(table, "name");
		final type = Type.resolveEnum(typeName);
		if (type == null || !Type.getEnumConstructs(type).contains(name))
			throw 'the save holds $typeName.$name, which the game no longer has';
		return Type.createEnum(type, name, decode(Raw.get(table, "arguments")));
	}

	static function classNamed(name:String):Class<Dynamic> {
		final type = Type.resolveClass(name);
		if (type == null)
			throw 'the save holds an instance of $name, and the game no longer has that class';
		return type;
	}

	/** Null unless it is a list. JSON's nulls leave gaps in one, but a table of a few large numbers is none. **/
	static function lengthOf(table:Dynamic):Null<Int> {
		if (Raw.get(table, "__length") != null)
			return Raw.get(table, "__length");
		var isList = true, count = 0, last = 0;
		Raw.each(table, (key:Dynamic, _) -> {
			count++;
			if (Raw.type(key) != "number" || (key : Float) < 1 || (key : Float) % 1 != 0)
				isList = false;
			else if ((key : Int) > last)
				last = key;
		});
		return isList && last <= count * 16 + 1024 ? last : null;
	}
}
