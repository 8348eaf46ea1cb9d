package molt.internal;

#if macro
import haxe.macro.Context;

/** Adapts the Lua that Haxe writes to Molt's Lua, and to being reloaded. **/
class Output {
	public static function adapt(lua:String):String {
		final types = find(lua, "\nlocal _hx_bind,"), statics = find(lua, "\nlocal _hx_static_init");
		final indexes = new Map<String, Array<String>>();
		return globalClasses(lua.substring(0, types))
			+ enumsByName(lua.substring(types, statics), indexes)
			+ "\n"
			+ [for (name => each in indexes) '$name.__indexes__ = {${each.join(", ")}}\n'].join("")
			+ ["enums", "library", "objects"].map(name -> sys.io.File.getContent(Build.libraryFolder() + 'runtime/$name.lua')).join("")
			+ StringTools.replace(lua.substr(statics), "\nreturn _hx_exports\n", "\n")
			+ "\n";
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
	static function enumsByName(types:String, indexes:Map<String, Array<String>>):String {
		final value = ~/^(.*)_hx_tab_array\(\{\[0\]=("\w+"),(\d+),(.*)__enum__ ?= ?(\w+)\}, ?(\d+)\)(.*)$/;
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
		return "\nlocal _hx_enum_mt = {}" + lines.join("\n");
	}
}
#end
