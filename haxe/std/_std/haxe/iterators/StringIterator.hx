package haxe.iterators;

/** Goes through a string's bytes, as `charCodeAt` does. **/
@:dce
class StringIterator {
	final text:String;
	var at = 0;

	public inline function new(s:String) {
		text = s;
	}

	public inline function hasNext():Bool {
		return at < text.length;
	}

	public inline function next():Int {
		return StringTools.fastCodeAt(text, at++);
	}
}
