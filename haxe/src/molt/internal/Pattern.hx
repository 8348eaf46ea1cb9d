package molt.internal;

/** Whether the rest of a pattern matches from a place in the text. **/
private typedef Step = (at:Int) -> Bool;

/** Makes a part's step, given the step that follows it. **/
private typedef Part = (next:Step) -> Step;

private typedef Test = (code:Int) -> Bool;

/** A compiled `EReg`, which matches by backtracking. It reads UTF-8, but its letter case, \w, \d and \s are ASCII's. **/
@:dce
class Pattern {
	static inline final MOST_KEPT = 256;
	static inline final UNBOUNDED = 0x7fffffff;

	static var kept = new Map<String, Pattern>();
	static var keptCount = 0;

	final source:String;
	final caseless:Bool;
	final multiline:Bool;
	final dotAll:Bool;
	final steps:Array<Step>;
	var read = 0;
	var groups = 1;

	var text = "";
	var bounds:Array<Int> = [];

	public static function of(source:String, options:String):Pattern {
		final key = options + "/" + source;
		if (!kept.exists(key)) {
			if (keptCount++ == MOST_KEPT) {
				kept = new Map();
				keptCount = 1;
			}
			kept[key] = new Pattern(source, options);
		}
		return kept[key];
	}

	/** Where the character after the one at `at` starts. **/
	public static function after(text:String, at:Int):Int {
		at += 1;
		while (at < text.length && isContinuation(byte(text, at)))
			at += 1;
		return at;
	}

	function new(source:String, options:String) {
		this.source = source;
		caseless = options.indexOf("i") >= 0;
		multiline = options.indexOf("m") >= 0;
		dotAll = options.indexOf("s") >= 0;
		final whole = captured(0, alternatives());
		if (read < source.length)
			refuse("a ) closes nothing");
		steps = [whole(_ -> true)];
	}

	/** The start and end of each group of the first match from `from`; -1 for a group that took no part. **/
	public function find(subject:String, from:Int):Null<Array<Int>> {
		final first = steps[0];
		text = subject;
		bounds = [for (_ in 0...2 * groups) -1];
		while (from <= subject.length && !first(from))
			from = after(subject, from);
		text = "";
		return from <= subject.length ? bounds : null;
	}

	static inline function byte(text:String, at:Int):Int {
		return lua.NativeStringTools.byte(text, at + 1);
	}

	static inline function isContinuation(byte:Int):Bool {
		return byte >= 0x80 && byte < 0xc0;
	}

	static function codeAt(text:String, at:Int):Int {
		final lead = byte(text, at);
		if (lead < 0xc0)
			return lead;
		var code = lead - (lead < 0xe0 ? 0xc0 : lead < 0xf0 ? 0xe0 : 0xf0);
		for (i in at + 1...after(text, at))
			code = code * 64 + byte(text, i) - 0x80;
		return code;
	}

	static function isLetter(code:Int):Bool {
		return (code >= "a".code && code <= "z".code) || (code >= "A".code && code <= "Z".code);
	}

	static function isDigit(code:Int):Bool {
		return code >= "0".code && code <= "9".code;
	}

	static function isWord(code:Int):Bool {
		return isLetter(code) || isDigit(code) || code == "_".code;
	}

	static function isSpace(code:Int):Bool {
		return code == " ".code || (code >= "\t".code && code <= "\r".code);
	}

	function refuse<T>(problem:String):T {
		throw 'EReg: $problem, at position $read of /$source/';
	}

	/** Moves past a Lua pattern if it is next in the source, and returns what it matched. **/
	function take(pattern:String):Null<String> {
		final found:Null<String> = untyped __lua__("(_G.string.match({0}, {1}, {2}))", source, "^" + pattern, read + 1);
		if (found != null)
			read += found.length;
		return found;
	}

	inline function skip(pattern:String):Bool {
		return take(pattern) != null;
	}

	function alternatives():Part {
		final options = [sequence()];
		while (skip("|"))
			options.push(sequence());
		if (options.length == 1)
			return options[0];
		return next -> {
			final tries = options.map(option -> option(next));
			at -> Lambda.exists(tries, each -> each(at));
		};
	}

	function sequence():Part {
		final parts:Array<Part> = [];
		while (read < source.length && source.charAt(read) != "|" && source.charAt(read) != ")")
			parts.unshift(term());
		return next -> Lambda.fold(parts, (part, rest) -> part(rest), next);
	}

	function term():Part {
		final place = anchor();
		if (place != null)
			return next -> at -> place(at) && next(at);
		final compound = skip("%(") ? group() : reference(), test = compound == null ? character() : null;

		var least = 1, most = 1;
		final count = take("{%d+,?%d*}"), sign = count == null ? take("[*+?]") : null;
		if (count != null) {
			final numbers = count.substring(1, count.length - 1).split(",");
			least = Std.parseInt(numbers[0]);
			most = numbers.length == 1 ? least : numbers[1] == "" ? UNBOUNDED : Std.parseInt(numbers[1]);
			if (most < least)
				refuse("a count's numbers are out of order");
		} else if (sign != null) {
			least = sign == "+" ? 1 : 0;
			most = sign == "?" ? 1 : UNBOUNDED;
		} else {
			return compound == null ? one(test) : compound;
		}
		final lazy = skip("%?"), possessive = !lazy && skip("%+");
		final part = compound == null ? run(test, least, most, lazy) : repeated(compound, least, most, lazy);
		return possessive ? atomic(part) : part;
	}

	function anchor():Null<Step> {
		final found = take("[$^]"), name = found == null ? take("\\[AzZbB]") : found;
		if (name == null)
			return null;
		function lineEndsAt(at)
			return at == text.length || byte(text, at) == "\n".code;
		function wordAt(at)
			return at >= 0 && at < text.length && isWord(byte(text, at));
		return switch name {
			case "^" if (multiline): at -> at == 0 || byte(text, at - 1) == "\n".code;
			case "$" if (multiline): lineEndsAt;
			case "^" | "\\A": at -> at == 0;
			case "$" | "\\Z": at -> at >= text.length - 1 && lineEndsAt(at);
			case "\\z": at -> at == text.length;
			case _: at -> (wordAt(at - 1) != wordAt(at)) == (name == "\\b");
		}
	}

	function group():Part {
		var kind = take("%?[:>]");
		if (kind == null)
			kind = take("%?<?[=!]");
		if (kind == null && !skip("%?P?<[%w_]+>") && skip("%?"))
			refuse("this kind of group isn't supported");
		final index = groups;
		if (kind == null)
			groups += 1;
		final inner = alternatives();
		if (!skip("%)"))
			refuse("a ( is not closed");
		return switch kind {
			case null: captured(index, inner);
			case "?:": inner;
			case "?>": atomic(inner);
			case _: around(inner, kind.charAt(1) == "<", kind.indexOf("=") >= 0);
		}
	}

	function reference():Null<Part> {
		final found = take("\\[1-9]");
		if (found == null)
			return null;
		final index = 2 * Std.parseInt(found.substr(1));
		return next -> at -> {
			if (index >= bounds.length || bounds[index] < 0)
				return false;
			final wanted = text.substring(bounds[index], bounds[index + 1]), here = text.substring(at, at + wanted.length);
			(caseless ? wanted.toLowerCase() == here.toLowerCase() : wanted == here) && next(at + wanted.length);
		};
	}

	function character():Test {
		if (skip("[*+?]"))
			refuse("there is nothing to repeat");
		if (skip("%."))
			return code -> dotAll || code != "\n".code;
		if (skip("%["))
			return set();
		final named = namedSet();
		if (named != null)
			return named;
		final code = literal();
		return range(code, code);
	}

	function set():Test {
		final negated = skip("%^"), tests:Array<Test> = [];
		while (tests.length == 0 || !skip("]")) {
			if (read == source.length)
				refuse("a [ is not closed");
			if (skip("%[:%a+:]"))
				refuse("POSIX classes aren't supported");
			final named = namedSet();
			if (named != null) {
				tests.push(named);
				continue;
			}
			final low = literal(), high = source.charAt(read + 1) != "]" && read + 1 < source.length && skip("%-") ? literal() : low;
			if (high < low)
				refuse("a range is out of order");
			tests.push(range(low, high));
		}
		return code -> {
			for (test in tests)
				if (test(code))
					return !negated;
			negated;
		};
	}

	function namedSet():Null<Test> {
		final name = take("\\[dDwWsS]");
		if (name == null)
			return null;
		final lower = name.toLowerCase(), test = lower == "\\d" ? isDigit : lower == "\\w" ? isWord : isSpace;
		return name == lower ? test : code -> !test(code);
	}

	function literal():Int {
		if (skip("\\")) {
			for (form in ["x{%x+}", "x%x%x", "u%x%x%x%x"]) {
				final digits = take(form);
				if (digits != null)
					return lua.Lua.tonumber(form == "x{%x+}" ? digits.substring(2, digits.length - 1) : digits.substr(1), 16);
			}
			final letter = take("[0abtnvfre]");
			if (letter != null)
				return byte("\x00\x07\x08\t\n\x0b\x0c\r\x1b", "0abtnvfre".indexOf(letter));
			if (read == source.length || skip("%w"))
				refuse("this escape isn't supported");
		}
		final code = codeAt(source, read);
		read = after(source, read);
		return code;
	}

	function range(low:Int, high:Int):Test {
		final exact = code -> code >= low && code <= high;
		return caseless ? code -> exact(code) || (isLetter(code) && exact(code ^ 0x20)) : exact;
	}

	function one(test:Test):Part {
		return next -> at -> at < text.length && test(codeAt(text, at)) && next(after(text, at));
	}

	/** A repeat of single characters, which needs no stack. **/
	function run(test:Test, least:Int, most:Int, lazy:Bool):Part {
		return next -> start -> {
			var at = start, count = 0;
			while (true) {
				if (lazy && count >= least && next(at))
					return true;
				if (count == most || at == text.length || !test(codeAt(text, at)))
					break;
				at = after(text, at);
				count += 1;
			}
			while (!lazy && count >= least) {
				if (next(at))
					return true;
				count -= 1;
				at -= 1;
				while (at > start && isContinuation(byte(text, at)))
					at -= 1;
			}
			false;
		};
	}

	function repeated(inner:Part, least:Int, most:Int, lazy:Bool):Part {
		return next -> {
			var count = 0, lastStart = -1;
			var again:Step = null;
			// Whatever fails leaves the two as it found them, for the choices that are still open.
			function attempt(step:Step, at:Int, newCount:Int, newStart:Int):Bool {
				final oldCount = count, oldStart = lastStart;
				count = newCount;
				lastStart = newStart;
				if (step(at))
					return true;
				count = oldCount;
				lastStart = oldStart;
				return false;
			}
			function choose(at:Int):Bool {
				if (count < least)
					return attempt(again, at, count + 1, at);
				if (lazy && next(at))
					return true;
				// A turn that took nothing would be repeated for ever.
				if (count < most && at != lastStart && attempt(again, at, count + 1, at))
					return true;
				return !lazy && next(at);
			}
			again = inner(choose);
			at -> attempt(choose, at, 0, -1);
		};
	}

	function captured(index:Int, inner:Part):Part {
		return next -> {
			var opened = -1;
			final body = inner(at -> {
				final start = bounds[2 * index], end = bounds[2 * index + 1];
				bounds[2 * index] = opened;
				bounds[2 * index + 1] = at;
				if (next(at))
					return true;
				bounds[2 * index] = start;
				bounds[2 * index + 1] = end;
				false;
			});
			at -> {
				final before = opened;
				opened = at;
				if (body(at))
					return true;
				opened = before;
				false;
			};
		};
	}

	function atomic(inner:Part):Part {
		return next -> {
			var end = 0;
			final body = inner(at -> {
				end = at;
				true;
			});
			at -> undoing(() -> body(at) && next(end));
		};
	}

	function around(inner:Part, behind:Bool, wanted:Bool):Part {
		return next -> {
			var end = 0;
			final body = inner(at -> !behind || at == end);
			function holds(at:Int):Bool {
				end = at;
				var from = at;
				while (!body(from)) {
					from -= 1;
					if (!behind || from < 0)
						return false;
				}
				return true;
			}
			at -> undoing(() -> holds(at) == wanted && next(at));
		};
	}

	/** Forgets what was captured by a part that matched on its own, if the rest then fails. **/
	function undoing(attempt:() -> Bool):Bool {
		final before = bounds.copy();
		if (attempt())
			return true;
		bounds = before;
		return false;
	}
}
