package molt.internal;

#if macro
import haxe.macro.Context;
import haxe.macro.Type;

using Lambda;
using haxe.macro.TypeTools;

/** Writes the table that a main.lua would return, from the main class's statics. **/
class Entry {
	static final settings = [
		"title", "width", "height", "aspect", "integerScale", "filter", "rate", "id", "host", "backend", "timeLimit", "readbackDepth",
		"unsafe", "modules"
	];
	static final callbacks = ["init", "update", "draw", "running", "reloaded", "quit", "main"];

	public static function write(types:Array<Type>, main:String):String {
		final statics = new Map<String, {field:ClassField, path:String}>();
		var hasTimers = false, found = false;
		for (type in types)
			switch type {
				case TInst(_.toString() => "haxe.Timer", _):
					hasTimers = true;
				case TInst(named, _) if (named.toString() == main || isModuleOf(named.toString(), main)):
					final owner = named.get();
					found = true;
					for (field in owner.statics.get())
						statics[field.name] = {field: field, path: '${luaName(owner)}.${field.name}'};
					for (field in owner.fields.get())
						if (["update", "draw"].contains(field.name) && !owner.statics.get().exists(each -> callbacks.contains(each.name)))
							Context.error('$main.${field.name} must be static for Molt to call it', field.pos);
				case _:
			}
		if (!found)
			Context.fatalError('-main names $main, but its file has no class of that name', Context.currentPos());

		final lines = [];
		for (name in settings)
			if (statics.exists(name) && statics[name].field.kind.match(FVar(_, _)))
				lines.push('${Marks.comment(statics[name].field.pos)} ${snakeCase(name)} = ${setting(statics[name].field, statics[name].path)}');

		final calls = [
			for (name in callbacks)
				if (statics.exists(name) && statics[name].field.type.follow().match(TFun(_, _))) name => statics[name].path + "(...)"
		];
		final bodies = [for (name => call in calls) name => 'return ($call)'];
		final after = (first:String, name:String) -> bodies[name] = bodies.exists(name) ? '$first ${bodies[name]}' : first;
		if (calls.exists("main") && (calls.exists("update") || calls.exists("draw"))) {
			bodies.remove("main");
			after(calls["main"], "init");
		} else if (calls.exists("main") && hasTimers) {
			bodies["main"] = calls["main"] + " while __haxe_Timer.anyRunning() do molt.next_frame() end";
		}
		if (hasTimers)
			after("__haxe_Timer.runDue()", "update");
		for (name in callbacks)
			if (bodies.exists(name))
				lines.push('$name = function(...) ${bodies[name]} end');
		return "return {\n" + lines.map(line -> '  $line,\n').join("") + "}\n";
	}

	/** Whether it is the class that Haxe makes of the module's own functions and variables. **/
	static function isModuleOf(type:String, module:String):Bool {
		final name = module.substr(module.lastIndexOf(".") + 1);
		return type == module.substr(0, module.length - name.length) + '_$name.${name}_Fields_';
	}

	static function luaName(type:ClassType):String {
		final path = switch type.meta.extract(":native") {
			case [{params: [{expr: EConst(CString(name))}]}]: name.split(".");
			case _: type.pack.concat([type.name]);
		}
		return path.length == 1 ? path[0] : "__" + path.join("_");
	}

	static function snakeCase(name:String):String {
		return ~/[A-Z]/g.map(name, letter -> "_" + letter.matched(0).toLowerCase());
	}

	/** A literal where it can be, since Molt reads some settings from the text before it runs any of it. **/
	static function setting(field:ClassField, path:String):String {
		if (field.name == "modules")
			return '$path and {table.unpack($path, 0, $path.length - 1)}';
		final first = field.expr();
		return switch first == null ? null : first.expr {
			case TConst(TString(text)) if (~/^[^"\\\x00-\x1f]*$/.match(text)): '"$text"';
			case TConst(TInt(number)): Std.string(number);
			case TConst(TFloat(number)): number;
			case TConst(TBool(truth)): Std.string(truth);
			case _: path;
		}
	}
}
#end
