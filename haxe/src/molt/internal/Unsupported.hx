package molt.internal;

#if macro
import haxe.macro.Context;
import haxe.macro.Expr.Position;
import haxe.macro.Type;

using StringTools;
using haxe.macro.TypedExprTools;

/** Refuses the standard classes that can't work in a game, at the line that uses one. **/
class Unsupported {
	static final network = "it has no network";
	static final loop = "the engine owns the loop; use update, or haxe.Timer";

	/** By name, or by package. **/
	static final reasons = [
		"sys.Http" => network,
		"sys.net." => network,
		"sys.ssl." => network,
		"sys.io.Process" => "it starts no other programs",
		"sys.db." => "it has no database drivers",
		"haxe.MainLoop" => loop,
		"haxe.EntryPoint" => loop,
		"haxe.ds.WeakMap" => "Haxe has none for Lua; use a Map",
		"haxe.zip.Compress" => "Haxe has none for Lua",
		"lua.lib." => "it loads no C modules",
		"lua.Ffi" => "its Lua is not LuaJIT",
		"lua.Jit" => "its Lua is not LuaJIT",
	];

	public static function check(types:Array<ModuleType>) {
		final classes = [
			for (type in types)
				switch type {
					case TClassDecl(named): named;
					case _: continue;
				}
		];
		for (type in classes.map(named -> named.get()).filter(type -> Marks.isGames(type.pos))) {
			if (type.superClass != null)
				refuse(type.superClass.t.toString(), type.pos);
			final made = type.constructor == null ? [] : [type.constructor.get()];
			for (field in made.concat(type.fields.get()).concat(type.statics.get()))
				search(field.expr());
		}
	}

	static function reasonFor(name:String):Null<String> {
		if (name.startsWith("sys.") || name.startsWith("haxe.") || name.startsWith("lua."))
			for (start => reason in reasons)
				if (start.endsWith(".") ? name.startsWith(start) : name == start)
					return reason;
		return null;
	}

	static function refuse(name:String, position:Position) {
		final reason = reasonFor(name);
		if (reason != null && Marks.isGames(position))
			Context.error('$name can\'t be used in a Molt game: $reason', position);
	}

	static function search(e:Null<TypedExpr>) {
		if (e == null)
			return;
		switch e.expr {
			case TNew(named, _, _) | TTypeExpr(TClassDecl(named)):
				refuse(named.toString(), e.pos);
			case _:
		}
		e.iter(search);
	}
}
#end
