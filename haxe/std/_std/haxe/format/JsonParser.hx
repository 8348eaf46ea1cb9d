package haxe.format;

/** Reads JSON with Lua's patterns. Haxe's own parser for Lua needs a C module. **/
@:dce
class JsonParser {
	static inline final DEEPEST = 1000;

	final text:String;

	/** Of the next byte, from 1. **/
	var at = 1;

	public static function parse(str:String):Dynamic {
		final parser = new JsonParser(str), result = parser.value(0);
		if (parser.peek() != "")
			parser.refuse();
		return result;
	}

	function new(text:String) {
		this.text = text;
	}

	/** Moves past `pattern` if it is next, and returns what it matched. **/
	function take(pattern:String):Null<String> {
		final found:Null<String> = untyped __lua__("(_G.string.match({0}, {1}, {2}))", text, pattern, at);
		if (found != null)
			at += found.length;
		return found;
	}

	function need(pattern:String):String {
		final found = take(pattern);
		return found == null ? refuse() : found;
	}

	function peek():String {
		take("^[ \t\r\n]*");
		return text.charAt(at - 1);
	}

	function skip(symbol:String):Bool {
		final found = peek() == symbol;
		if (found)
			at += 1;
		return found;
	}

	function refuse():Dynamic {
		throw at > text.length ? "Invalid JSON: it ends too soon" : 'Invalid char ${text.charCodeAt(at - 1)} at position ${at - 1}';
	}

	function value(depth:Int):Dynamic {
		if (depth > DEEPEST)
			throw 'Invalid JSON: it is nested more than $DEEPEST deep';
		return switch peek() {
			case "{": object(depth);
			case "[": array(depth);
			case '"': string();
			case "t": need("^true") != null;
			case "f": need("^false") == null;
			case "n":
				need("^null");
				null;
			case _: number();
		}
	}

	function object(depth:Int):Dynamic {
		final result = {};
		skip("{");
		if (skip("}"))
			return result;
		while (true) {
			final name = peek() == '"' ? string() : refuse();
			if (!skip(":"))
				refuse();
			final item = value(depth + 1);
			Reflect.setField(result, name, item);
			if (!skip(","))
				return skip("}") ? result : refuse();
		}
	}

	function array(depth:Int):Dynamic {
		final result:Array<Dynamic> = [];
		skip("[");
		if (skip("]"))
			return result;
		while (true) {
			result.push(value(depth + 1));
			if (!skip(","))
				return skip("]") ? result : refuse();
		}
	}

	function number():Float {
		final start = at;
		take("^-");
		if (take("^0") == null)
			need("^%d+");
		take("^%.%d+");
		take("^[eE][+-]?%d+");
		return lua.Lua.tonumber(text.substring(start - 1, at - 1));
	}

	function string():String {
		final result = new StringBuf();
		at += 1;
		while (true) {
			result.add(take('^[^"\\]*'));
			if (need('^["\\]') == '"')
				return result.toString();
			result.add(escaped(need('^["\\/bfnrtu]')));
		}
	}

	function escaped(letter:String):String {
		if (letter != "u")
			return '"\\/\x08\x0c\n\r\t'.charAt('"\\/bfnrt'.indexOf(letter));
		var code:Int = lua.Lua.tonumber(need("^%x%x%x%x"), 16);
		if (code >= 0xd800 && code < 0xe000) {
			final low = code < 0xdc00 ? take("^\\u[dD][c-fC-F]%x%x") : null;
			code = low == null ? 0xfffd : 0x10000 + (code - 0xd800) * 0x400 + lua.Lua.tonumber(low.substr(2), 16) - 0xdc00;
		}
		return untyped __lua__("_G.utf8.char({0})", code);
	}
}
