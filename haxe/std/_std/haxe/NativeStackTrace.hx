package haxe;

import haxe.CallStack.StackItem;

/** Call stacks of the game's own functions. The standard library's have no lines, so there are none of those to skip. **/
@:dce @:dox(hide) @:noCompletion
class NativeStackTrace {
	static inline final DEEPEST = 32;

	@:ifFeature("haxe.NativeStackTrace.exceptionStack")
	public static inline function saveStack(exception:Any):Void {}

	public static function callStack():Dynamic {
		final frames:Array<{file:String, line:Int, name:Null<String>}> = [];
		for (level in 1...DEEPEST) {
			final info:Dynamic = untyped __lua__("_G.debug.getinfo({0}, 'Sln')", level);
			if (info == null)
				break;
			// An exception is from where it was made, and not from inside its constructor.
			if (info.currentline > 0 && (frames.length > 0 || info.name != "super"))
				frames.push({file: info.short_src, line: info.currentline, name: info.name});
		}
		return frames;
	}

	public static function exceptionStack():Dynamic {
		return [];
	}

	public static function toHaxe(native:Dynamic, skip:Int = 0):Array<StackItem> {
		return [
			for (frame in (native : Array<Dynamic>))
				FilePos(frame.name == null ? null : Method(null, frame.name), frame.file, frame.line)
		];
	}
}
