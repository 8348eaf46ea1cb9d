package haxe.iterators;

/** Goes through the characters of a string of UTF-8. **/
@:dce
class StringIteratorUnicode {
	final text:String;
	var at = 0;

	public inline function new(s:String) {
		text = s;
	}

	public inline function hasNext():Bool {
		return at < text.length;
	}

	public inline function next():Int {
		final code:Int = untyped __lua__("_G.utf8.codepoint({0}, {1})", text, at + 1);
		at += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
		return code;
	}

	public static inline function unicodeIterator(s:String):StringIteratorUnicode {
		return new StringIteratorUnicode(s);
	}
}
