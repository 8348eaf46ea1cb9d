import haxe.iterators.StringIteratorUnicode;
import haxe.iterators.StringKeyValueIteratorUnicode;

/** A string whose length and places count characters, where a `String`'s count bytes. **/
@:forward(toUpperCase, toLowerCase, split, toString) @:dce
abstract UnicodeString(String) from String to String {
	public var length(get, never):Int;

	public inline function new(string:String) {
		this = string;
	}

	public static function validate(b:haxe.io.Bytes, encoding:haxe.io.Encoding):Bool {
		return untyped __lua__("(_G.utf8.len({0}) ~= nil)", b.toString());
	}

	public inline function iterator():StringIteratorUnicode {
		return new StringIteratorUnicode(this);
	}

	public inline function keyValueIterator():StringKeyValueIteratorUnicode {
		return new StringKeyValueIteratorUnicode(this);
	}

	public function charAt(index:Int):String {
		return index < 0 ? "" : substring(index, index + 1);
	}

	public function charCodeAt(index:Int):Null<Int> {
		final character = charAt(index);
		return character == "" ? null : new StringIteratorUnicode(character).next();
	}

	public function indexOf(str:String, ?startIndex:Int):Int {
		return characters(this.indexOf(str, startIndex == null ? 0 : bytes(startIndex)));
	}

	public function lastIndexOf(str:String, ?startIndex:Int):Int {
		return characters(this.lastIndexOf(str, startIndex == null ? null : bytes(startIndex)));
	}

	public function substr(pos:Int, ?len:Int):String {
		final from = pos >= 0 ? pos : pos < -length ? 0 : length + pos;
		return substring(from, len == null ? null : from + (len < 0 ? 0 : len));
	}

	public function substring(startIndex:Int, ?endIndex:Int):String {
		return this.substring(bytes(startIndex), endIndex == null ? this.length : bytes(endIndex));
	}

	function get_length():Int {
		return characters(this.length);
	}

	/** How many the first `count` characters take. **/
	function bytes(count:Int):Int {
		final start:Null<Int> = count <= 0 ? 1 : untyped __lua__("(_G.utf8.offset({0}, {1}))", this, count + 1);
		return start == null ? this.length : start - 1;
	}

	/** How many start in the first `count` bytes; -1 stays as it is. **/
	function characters(count:Int):Int {
		final start = this.substring(0, count);
		return count < 0 ? count : untyped __lua__("(_G.select(2, _G.string.gsub({0}, '[^\\128-\\191]', '')))", start);
	}

	@:op(A < B) static function lt(a:UnicodeString, b:UnicodeString):Bool;

	@:op(A <= B) static function lte(a:UnicodeString, b:UnicodeString):Bool;

	@:op(A > B) static function gt(a:UnicodeString, b:UnicodeString):Bool;

	@:op(A >= B) static function gte(a:UnicodeString, b:UnicodeString):Bool;

	@:op(A == B) static function eq(a:UnicodeString, b:UnicodeString):Bool;

	@:op(A != B) static function neq(a:UnicodeString, b:UnicodeString):Bool;

	@:op(A + B) static function add(a:UnicodeString, b:UnicodeString):UnicodeString;

	@:op(A + B) @:commutative static function addString(a:UnicodeString, b:String):UnicodeString;
}
