package haxe.iterators;

/** Goes through the characters of a string of UTF-8, with their places. **/
@:dce
class StringKeyValueIteratorUnicode {
	final characters:StringIteratorUnicode;
	var index = 0;

	public inline function new(s:String) {
		characters = new StringIteratorUnicode(s);
	}

	public inline function hasNext():Bool {
		return characters.hasNext();
	}

	public inline function next():{key:Int, value:Int} {
		return {key: index++, value: characters.next()};
	}

	public static inline function unicodeKeyValueIterator(s:String):StringKeyValueIteratorUnicode {
		return new StringKeyValueIteratorUnicode(s);
	}
}
