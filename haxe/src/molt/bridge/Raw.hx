package molt.bridge;

import molt.bridge.Results;

/** Lua's own functions, with no types in the way. **/
@:noCompletion @:native("_G")
extern class Raw {
	static function type(value:Dynamic):String;
	static function tostring(value:Dynamic):String;
	static function next(table:Dynamic, key:Dynamic):Results2;
	static function rawget(table:Dynamic, key:Dynamic):Dynamic;
	static function rawset(table:Dynamic, key:Dynamic, value:Dynamic):Void;
	static function getmetatable(value:Dynamic):Dynamic;
	static function setmetatable(table:Dynamic, metatable:Dynamic):Dynamic;

	static inline function table():Dynamic
		return lua.Table.create();

	/** Unlike a field of a Dynamic, these never bind or wrap a function. **/
	static inline function get(table:Dynamic, key:Dynamic):Dynamic
		return table[key];

	static inline function set(table:Dynamic, key:Dynamic, value:Dynamic):Void
		table[key] = value;

	static inline function each(table:Dynamic, visit:(key:Dynamic, value:Dynamic) -> Void):Void {
		var key:Dynamic = null;
		while (true) {
			var entry = next(table, key);
			key = entry.r1;
			if (key == null)
				break;
			visit(key, entry.r2);
		}
	}
}
