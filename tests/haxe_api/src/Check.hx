class Check {
	public static var count = 0;

	/** Arrays and structures go by their content, and numbers to within a thousandth. **/
	public static function same(actual:Dynamic, expected:Dynamic, ?at:haxe.PosInfos) {
		count++;
		if (!alike(actual, expected))
			Sys.println('FAILED ${at.fileName}:${at.lineNumber}: got $actual, not $expected');
	}

	public static function fails(fn:() -> Void, text:String, ?at:haxe.PosInfos) {
		final message = try {
			fn();
			"no error";
		} catch (error) error.message;
		same(message.indexOf(text) >= 0 ? text : message, text, at);
	}

	static function alike(a:Dynamic, b:Dynamic):Bool {
		if (a == b)
			return true;
		if (a == null || b == null)
			return false;
		if (b is Float)
			return a is Float && Math.abs(a - b) < 0.001;
		if (b is Array) {
			final as:Array<Dynamic> = a, bs:Array<Dynamic> = b;
			return a is Array && as.length == bs.length && [for (i in 0...bs.length) alike(as[i], bs[i])].indexOf(false) < 0;
		}
		if (Type.typeof(b) != TObject || a is Array || Reflect.fields(a).length != Reflect.fields(b).length)
			return false;
		return Reflect.fields(b).filter(name -> !alike(Reflect.field(a, name), Reflect.field(b, name))).length == 0;
	}
}
