import molt.internal.Pattern;

/** Regular expressions, without the C module that Haxe's own need on Lua. Positions are in bytes, as a string's are. **/
@:dce
class EReg {
	final source:String;
	final options:String;
	var text:Null<String>;

	/** Where each group starts and ends, or null if the last match failed. **/
	var bounds:Null<Array<Int>>;

	public function new(r:String, opt:String) {
		source = r;
		options = opt;
		Pattern.of(source, options); // so that a mistake shows here
	}

	public function match(s:String):Bool {
		return s != null && matchSub(s, 0);
	}

	public function matchSub(s:String, pos:Int, len:Int = -1):Bool {
		text = s;
		bounds = Pattern.of(source, options).find(len < 0 ? s : s.substr(0, pos + len), pos);
		return bounds != null;
	}

	public function matched(n:Int):Null<String> {
		if (n < 0 || 2 * n >= lastMatch().length)
			throw 'EReg.matched: the pattern has no group $n';
		return bounds[2 * n] < 0 ? null : text.substring(bounds[2 * n], bounds[2 * n + 1]);
	}

	public function matchedLeft():String {
		return text.substring(0, lastMatch()[0]);
	}

	public function matchedRight():String {
		return text.substring(lastMatch()[1]);
	}

	public function matchedPos():{pos:Int, len:Int} {
		return {pos: lastMatch()[0], len: bounds[1] - bounds[0]};
	}

	public function split(s:String):Array<String> {
		final parts = [];
		var from = 0;
		eachMatch(s, (start, end) -> {
			if (end == from || start == s.length) // an empty match at either end of a part
				return;
			parts.push(s.substring(from, start));
			from = end;
		});
		parts.push(s.substring(from));
		return parts;
	}

	public function replace(s:String, by:String):String {
		function filling(sign:String):Null<String> {
			if (sign == "$")
				return sign;
			final group = Std.parseInt(sign);
			if (2 * group >= bounds.length)
				return null;
			return bounds[2 * group] < 0 ? "" : matched(group);
		}
		return map(s, _ -> untyped __lua__("(_G.string.gsub({0}, '%$([$%d])', {1}))", by, filling));
	}

	public function map(s:String, f:EReg->String):String {
		final result = new StringBuf();
		var from = 0;
		eachMatch(s, (start, end) -> {
			result.add(s.substring(from, start));
			result.add(f(this));
			from = end;
		});
		result.add(s.substring(from));
		return result.toString();
	}

	public static function escape(s:String):String {
		return untyped __lua__("(_G.string.gsub({0}, {1}, {2}))", s, "[][{}()*+?.\\^$|-]", "\\%0");
	}

	/** Only the first, without the option g. **/
	function eachMatch(s:String, visit:(start:Int, end:Int) -> Void):Void {
		var at = 0;
		while (at <= s.length && matchSub(s, at)) {
			final start = bounds[0], end = bounds[1];
			visit(start, end);
			if (options.indexOf("g") < 0)
				break;
			at = end > start ? end : Pattern.after(s, end);
		}
	}

	function lastMatch():Array<Int> {
		if (bounds == null)
			throw "EReg: nothing has been matched";
		return bounds;
	}
}
