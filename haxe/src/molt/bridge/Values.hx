package molt.bridge;

/** Turns Haxe's arrays, structures and callbacks into the tables and functions that the engine takes, and back. **/
@:noCompletion
class Values {
	static inline final DEEPEST = 64;

	static final snakeNames:Dynamic = Raw.table();
	static final camelNames:Dynamic = Raw.table();

	/** For what the engine names: keys become snake_case. **/
	public static function options(value:Dynamic):Dynamic {
		return Raw.type(value) == "table" ? convert(value, true, 0) : value;
	}

	/** For what the game names, such as uniforms: keys stay as they are. **/
	public static function data(value:Dynamic):Dynamic {
		return Raw.type(value) == "table" ? convert(value, false, 0) : value;
	}

	/** The engine's indices count from 1. A name may stand in for one. **/
	public static function index(value:Dynamic):Dynamic {
		return Raw.type(value) == "number" ? (value : Float) + 1 : value;
	}

	/** A number as Haxe writes it: 3, where Lua has 3.0. **/
	public static function text(value:Dynamic):Dynamic {
		return Raw.type(value) == "number" ? Std.string(value) : value;
	}

	public static function callback(fn:Dynamic):Dynamic {
		if (Raw.type(fn) != "function")
			return fn;
		return (a, b, c) -> fn(result(a), result(b), result(c));
	}

	/** An engine's list as an array, or its record as a structure. No record is empty. **/
	public static function result(value:Dynamic):Dynamic {
		if (Raw.type(value) != "table" || isHaxe(value))
			return value;
		// The empty table with a metatable is a read-only view of a record.
		if (Raw.rawget(value, 1) == null && (Raw.getmetatable(value) != null || Raw.next(value, null).r1 != null)) {
			final record = {};
			lua.PairTools.pairsEach(value, (key:Dynamic, field:Dynamic) -> Raw.set(record, camel(key), result(field)));
			return record;
		}
		final array:Array<Dynamic> = [];
		final length:Int = untyped __lua__("#{0}", value);
		for (i in 0...length)
			Raw.rawset(array, i, result(Raw.get(value, i + 1)));
		Raw.rawset(array, "length", length);
		return array;
	}

	/** As the inspector can show it. **/
	public static function shown(value:Dynamic):Dynamic {
		return Raw.type(value) == "table" ? Std.string(value) : value;
	}

	/** The class that a value stands for, where Haxe has wrapped it to be a Dynamic; or else the value. **/
	public static function unwrapped(value:Dynamic):Dynamic {
		final events:Dynamic = Raw.getmetatable(value);
		return Raw.type(events) == "table" && Raw.rawget(events, "__statics") != null ? Raw.rawget(events, "__statics") : value;
	}

	/** Of a table. Lua's own have no metatable, and the engine's hide theirs. **/
	public static inline function isHaxe(value:Dynamic):Bool {
		return Raw.type(Raw.getmetatable(value)) == "table" || Raw.rawget(value, "__fields__") != null;
	}

	/** Of a table: an Array, or a haxe.ds.Vector. **/
	public static function isArray(value:Dynamic):Bool {
		return Raw.rawget(value, "length") != null && (Raw.rawget(value, 0) != null || Std.isOfType(value, Array));
	}

	/** Whether a key is the game's, and not the compiler's. **/
	public static inline function isField(key:Dynamic):Bool {
		return key != "__fields__" && key != "_hx__closures" && key != "__id__";
	}

	public static function snake(name:String):String {
		var known:Dynamic = Raw.get(snakeNames, name);
		if (known == null) {
			known = lua.NativeStringTools.gsub(name, "%u", function(letter:String):String return "_" + letter.toLowerCase());
			Raw.set(snakeNames, name, known);
		}
		return known;
	}

	static function camel(name:String):String {
		var known:Dynamic = Raw.get(camelNames, name);
		if (known == null) {
			known = lua.NativeStringTools.gsub(name, "_(%w)", function(letter:String):String return letter.toUpperCase());
			Raw.set(camelNames, name, known);
		}
		return known;
	}

	static function convert(value:Dynamic, asOptions:Bool, depth:Int):Dynamic {
		if (depth > DEEPEST)
			throw 'a value is nested more than $DEEPEST deep; does it contain itself?';
		if (Raw.rawget(value, "length") != null && isArray(value))
			return list(value, asOptions, depth);
		if (!isHaxe(value))
			return value;
		if (Raw.get(value, "__class__") != null) {
			final bytes = bytesOf(value);
			if (bytes != null)
				return bytes.toString();
			if (Std.isOfType(value, haxe.Constraints.IMap))
				return byName(value, asOptions, depth);
		}
		if (!asOptions)
			return byName(value, false, depth);
		final table:Dynamic = Raw.table();
		Raw.each(value, (key:Dynamic, field:Dynamic) -> if (isField(key)) Raw.set(table, snake(key), option(key, field, depth + 1)));
		return table;
	}

	static function option(key:String, value:Dynamic, depth:Int):Dynamic {
		final type = Raw.type(value);
		// A function in a field takes its owner first, and ignores it, unless its type hid it from the compiler.
		// That is so only of a scene's `init`, which has one argument.
		if (type == "function")
			return callback((a, b, c) -> value(a, a, b, c));
		if (type != "table")
			return value;
		// tests/test_haxe_externs.py checks these names against the API.
		if (key == "clips" || key == "legend")
			return byName(value, true, depth);
		return convert(value, key != "bind" && key != "constants", depth);
	}

	static function list(array:Array<Dynamic>, asOptions:Bool, depth:Int):Dynamic {
		final table:Dynamic = Raw.table();
		for (i in 0...array.length) {
			var item:Dynamic = array[i];
			if (item == null)
				throw 'item $i of an array for the engine is null';
			if (Raw.type(item) == "table")
				item = convert(item, asOptions, depth + 1);
			Raw.set(table, i + 1, item);
		}
		return table;
	}

	static function byName(value:Dynamic, asOptions:Bool, depth:Int):Dynamic {
		final table:Dynamic = Raw.table();
		inline function add(key:Dynamic, field:Dynamic) {
			Raw.set(table, key, Raw.type(field) == "table" ? convert(field, asOptions, depth + 1) : field);
		}
		if (Raw.get(value, "__class__") != null && Std.isOfType(value, haxe.Constraints.IMap)) {
			final map:haxe.Constraints.IMap<Dynamic, Dynamic> = value;
			for (key in map.keys())
				add(key, map.get(key));
		} else {
			Raw.each(value, (key:Dynamic, field:Dynamic) -> if (isField(key)) add(key, field));
		}
		return table;
	}

	/** Of Bytes, or of a typed array such as a Float32Array; null for any other instance. **/
	static function bytesOf(value:Dynamic):Null<haxe.io.Bytes> {
		if (Std.isOfType(value, haxe.io.Bytes))
			return value;
		final whole:Dynamic = Raw.rawget(value, "bytes");
		if (Raw.rawget(value, "byteLength") == null || !Std.isOfType(whole, haxe.io.Bytes))
			return null;
		return (whole : haxe.io.Bytes).sub(Raw.get(value, "byteOffset"), Raw.get(value, "byteLength"));
	}
}
