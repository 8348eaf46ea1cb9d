package molt.internal;

#if macro
/** Mends the Lua that Haxe 4 writes where a function goes into a field, or a method comes out of one. **/
class FunctionFields {
	static final HELPERS = "function _hx_owned(fn) return fn and function(_, ...) return fn(...) end end\n";

	public static function mend(lua:String):String {
		return HELPERS + stored(bound(stringsDisguised(lua)));
	}

	/** Writes a bracket as its code in a string that would pass for what the others look for. **/
	static function stringsDisguised(lua:String):String {
		final string = ~/"(?:[^"\\]++|\\.)*+"/g;
		for (sign in ["_hx_bind(", "function(_,...) return ", "(...) end"]) {
			final pieces = lua.split(sign);
			final mended = new StringBuf();
			var line = "";
			for (i => piece in pieces) {
				if (i > 0)
					mended.add(string.replace(line, "").indexOf('"') < 0 ? sign : sign.split("(").join("\\040"));
				mended.add(piece);
				final start = piece.lastIndexOf("\n");
				line = start < 0 ? line + sign + piece : piece.substr(start);
			}
			lua = mended.toString();
		}
		return lua;
	}

	/**
		For `{field: fn}`, Haxe wraps `fn` to give it an owner to ignore. Its wrapper works the expression out again
		at every call, turns a null into a function, and round a function literal isn't even Lua.
	**/
	static function stored(lua:String):String {
		final open = "function(_,...) return ", close = "(...) end";
		final mended = new StringBuf(), parts = lua.split(open);
		var depth = 0;
		mended.add(parts.shift());
		for (part in parts) {
			final pieces = part.split(close);
			mended.add("_hx_owned(" + pieces.shift());
			depth++;
			for (piece in pieces) {
				mended.add((depth > 0 ? ")" : close) + piece);
				depth = depth > 0 ? depth - 1 : 0;
			}
		}
		return mended.toString();
	}

	/** For `make().method`, Haxe writes `_hx_bind(make(),make().method)`, which makes two. **/
	static function bound(lua:String):String {
		final open = "_hx_bind(", name = ~/(?:\.(\w+)|\["(\w+)"\])$/;
		final mended = new StringBuf();
		var done = 0;
		while (true) {
			final found = lua.indexOf(open, done);
			if (found < 0)
				return mended.toString() + lua.substr(done);
			final start = found + open.length, comma = endOfArgument(lua, start), end = endOfArgument(lua, comma + 1);
			final owner = lua.substring(start, comma);
			mended.add(lua.substring(done, start));
			done = start;
			if (lua.charAt(comma) == "," && !~/^[\w.]+$/.match(owner) && name.match(lua.substring(comma, end))) {
				mended.add('${bound(owner)},nil,"${name.matched(name.matched(1) == null ? 2 : 1)}"');
				done = end;
			}
		}
	}

	/** The place of the comma or bracket that ends it, or of the line's end if it is only a part of a string. **/
	static function endOfArgument(lua:String, start:Int):Int {
		var depth = 0, at = start;
		while (at < lua.length) {
			switch lua.charAt(at) {
				case "," | ")" | "\n" if (depth == 0):
					return at;
				case "(" | "{" | "[":
					depth++;
				case ")" | "}" | "]":
					depth--;
				case '"':
					while (++at < lua.length && lua.charAt(at) != '"')
						if (lua.charAt(at) == "\\")
							at++;
				case "-" if (lua.substr(at, 5) == "--[[@"):
					at = lua.indexOf("]]", at) + 1;
				case _:
			}
			at++;
		}
		return at;
	}
}
#end
