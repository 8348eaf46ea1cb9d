package molt.internal;

#if macro
import haxe.io.Path;
import haxe.macro.Context;
import haxe.macro.Expr;

using StringTools;
using haxe.macro.ExprTools;
using haxe.macro.PositionTools;

/**
	Puts a Lua comment with the file and line before each of a game's statements, since Haxe writes no source
	map for Lua. Molt gives those to the compiled functions (src/lua/generated.h). An inline function gets
	none, so that it costs what it did, and counts as the line that calls it.
**/
class Marks {
	static var unmarkedFolders:Null<Array<String>>;

	public static function build():Null<Array<Field>> {
		final named = Context.getLocalClass(), type = named == null ? null : named.get();
		if (type == null || type.isExtern || type.isInterface || !isGames(type.pos))
			return null;
		HiddenTypes.warn(type.pos);
		final isAbstract = type.kind.match(KAbstractImpl(_));
		final fields = Context.getBuildFields();
		for (field in fields) {
			final access = field.access == null ? [] : field.access;
			if (access.contains(AInline) || access.contains(AMacro) || field.name == "__init__")
				continue;
			switch field.kind {
				case FFun(body) if (body.expr != null):
					body.expr = block(body.expr);
				case FVar(hint, first) if (first != null && !isAbstract):
					field.kind = FVar(hint, initial(hint, first));
				case FProp(get, set, hint, first) if (first != null && !isAbstract):
					field.kind = FProp(get, set, hint, initial(hint, first));
				case _:
			}
		}
		return fields;
	}

	/** The comment for `position`. **/
	public static function comment(position:Position):String {
		final location = position.toLocation();
		return '--[[@${location.range.start.line} ${shown(location.file.toString())}]]';
	}

	/** Whether it is in the game or a library of its own, and not in Haxe's or Molt's. **/
	public static function isGames(position:Position):Bool {
		if (unmarkedFolders == null)
			unmarkedFolders = [Path.directory(Context.resolvePath("StdTypes.hx")) + "/", Build.libraryFolder()];
		final file = position.getInfos().file;
		return !file.startsWith(unmarkedFolders[0]) && !file.startsWith(unmarkedFolders[1]);
	}

	static final shownFiles = new Map<String, String>();

	static function shown(file:String):String {
		if (!shownFiles.exists(file)) {
			final path = Path.normalize(file), folder = Path.addTrailingSlash(Path.normalize(Sys.getCwd()));
			shownFiles[file] = (path.startsWith(folder) ? path.substr(folder.length) : path).replace("]]", "]?");
		}
		return shownFiles[file];
	}

	static function initial(hint:Null<ComplexType>, first:Expr):Expr {
		return switch first.expr {
			case EConst(CRegexp(_, _)): marked([first], first.pos, value);
			case EConst(_) | EUnop(_, _, {expr: EConst(_)}) | EFunction(_, _): value(typedAs(hint, first));
			case _: marked([first], first.pos, value);
		}
	}

	/** Lua would keep `var x:Float = 1` an integer, and wrap it round where a float grows. **/
	static function typedAs(hint:Null<ComplexType>, first:Expr):Expr {
		return switch [hint, first.expr] {
			case [TPath({pack: [], name: "Float"}), EConst(CInt(digits))] if (!digits.startsWith("0x")):
				Context.parse(digits + ".0", first.pos);
			case _: first;
		}
	}

	static function marked(statements:Array<Expr>, position:Position, walk:Expr->Expr):Expr {
		final all = [];
		for (each in statements) {
			all.push(macro @:pos(each.pos) untyped __lua__($v{comment(each.pos)}));
			all.push(walk(each));
		}
		return {expr: EBlock(all), pos: position};
	}

	static function block(e:Null<Expr>):Null<Expr> {
		if (e == null)
			return null;
		return switch e.expr {
			case EBlock([]): e;
			case EBlock(statements): marked(statements, e.pos, statement);
			case _: marked([e], e.pos, statement);
		}
	}

	static function statement(e:Expr):Expr {
		final changed = switch e.expr {
			case EIf(condition, yes, no): EIf(value(condition), block(yes), block(no));
			case EFor(over, body): EFor(value(over), block(body));
			case EWhile(condition, body, true): EWhile(value(condition), block(body), true);
			case EWhile(condition, body, false):
				// Haxe writes the body twice, and the first copy is in no loop that it could break out of.
				(macro {
					var _hx_first = true;
					while (_hx_first || ${value(condition)}) {
						_hx_first = false;
						${block(body)};
					}
				}).expr;
			case ETry(body, catches):
				for (each in catches)
					each.expr = block(each.expr);
				ETry(block(body), catches);
			case _: return value(e);
		}
		return {expr: changed, pos: e.pos};
	}

	static function value(e:Expr):Expr {
		return switch e.expr {
			case EBlock(_): block(e);
			case EFunction(FNamed(_, true), _): e;
			case EFunction(_, body):
				body.expr = block(body.expr);
				e;
			case EVars(variables):
				for (each in variables)
					if (each.expr != null)
						each.expr = value(typedAs(each.type, each.expr));
				e;
			// A block that is passed to a call may be for a macro to read.
			case ECall(callee, arguments):
				{expr: ECall(value(callee), arguments.map(each -> each.expr.match(EBlock(_)) ? each : value(each))), pos: e.pos};
			case _: e.map(value);
		}
	}
}
#end
