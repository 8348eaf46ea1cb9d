package molt.internal;

#if macro
import haxe.macro.Context;

using StringTools;

/** Adapts the Lua that Haxe writes to Molt's Lua, and to being reloaded. **/
class Output {
	public static function adapt(lua:String):String {
		final start = find(lua, "\nlocal _hx_bind,"), end = find(lua, "\nlocal _hx_static_init");
		final types = lua.substring(start, end);
		return [
			globalClasses(lua.substring(0, start)),
			enumsByName(types),
			runtime("enums"),
			constructorsConstants(types),
			runtime("fields"),
			runtime("library"),
			runtime("objects"),
			lua.substr(end).replace("\nreturn _hx_exports\n", "\n"),
			""
		].join("\n");
	}

	static function runtime(name:String):String {
		return sys.io.File.getContent(Build.libraryFolder() + 'runtime/$name.lua');
	}

	static function find(lua:String, landmark:String):Int {
		final at = lua.indexOf(landmark);
		if (at < 0)
			Context.fatalError('Molt can\'t read the Lua of Haxe ${Context.definedValue("haxe")}; name another in MOLT_HAXE', Context.currentPos());
		return at;
	}

	/** A Lua file can have only 200 locals. The few that nearly every function uses stay local, which is faster. **/
	static function globalClasses(head:String):String {
		return ~/^local (?!(?:Array|Math|Std|String) )(\w+ = _hx_e\(\))$/gm.replace(head, "$1");
	}

	/** A live value must not keep its constructor's index, which an edit can change. See runtime/enums.lua. **/
	static function enumsByName(types:String):String {
		final value = ~/^(.*)_hx_tab_array\(\{\[0\]=("\w+"),(\d+),(.*)__enum__ ?= ?(\w+)\}, ?(\d+)\)(.*)$/;
		final indexes = new Map<String, Array<String>>();
		final lines = types.split("\n");
		for (i in 0...lines.length) {
			if (lines[i].indexOf("__enum__") < 0 || !value.match(lines[i]))
				continue;
			final part = value.matched, owner = part(5);
			if (!indexes.exists(owner))
				indexes[owner] = [];
			indexes[owner].push('[${part(2)}] = ${part(3)}');
			lines[i] = '${part(1)}setmetatable({[0]=${part(2)},nil,${part(4)}__enum__=$owner,length=${part(6)}}, _hx_enum_mt)${part(7)}';
		}
		for (name => each in indexes)
			lines.push('rawset($name, "__indexes__", {${each.join(", ")}})');
		return "local _hx_enum_mt = {}" + lines.join("\n");
	}

	/** The variables that each class's constructor always sets to a constant. See runtime/fields.lua. **/
	static function constructorsConstants(types:String):String {
		final assignment = ~/^  self\.(\w+ = (?:-?[\d.]+(?:e[+-]?\d+)?|true|false|"[^"\\]*"));$/;
		final pieces = types.split(".super = function(");
		final classes = [
			for (i in 1...pieces.length) {
				final name = pieces[i - 1].substr(pieces[i - 1].lastIndexOf("\n") + 1);
				final body = pieces[i].substring(0, pieces[i].indexOf("\nend")).split("\n");
				'["$name"] = {${[for (line in body) if (assignment.match(line)) assignment.matched(1)].join(", ")}}';
			}
		];
		return 'local _hx_constants = {${classes.join(", ")}}';
	}
}
#end
