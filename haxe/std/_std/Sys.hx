import lua.Io;
import sys.io.FileInput;
import sys.io.FileOutput;

/** `Sys` in a Molt game. What a game can't do throws an error that says so. **/
@:dce
class Sys {
	static final putInEnvironment = new Map<String, Null<String>>();
	static var startTime:Null<Float>;

	public static function print(v:Dynamic):Void {
		lua.Lib.print(v);
	}

	public static function println(v:Dynamic):Void {
		lua.Lib.println(v);
	}

	/** What came after `--` on the command line. **/
	public static function args():Array<String> {
		final given:lua.Table<Int, String> = untyped __lua__("_G.molt.args");
		return [for (i in 0...(untyped __lua_length__(given) : Int)) given[i + 1]];
	}

	public static function getEnv(s:String):Null<String> {
		return putInEnvironment.exists(s) ? putInEnvironment[s] : lua.Os.getenv(s);
	}

	/** Only `getEnv` sees it. **/
	public static function putEnv(s:String, v:Null<String>):Void {
		putInEnvironment[s] = v;
	}

	/** Seconds since 1970. It moves on with game time, so that a replay reads the same. **/
	public static function time():Float {
		if (startTime == null)
			startTime = (cast lua.Os.time() : Float) - gameTime();
		return startTime + gameTime();
	}

	public static function cpuTime():Float {
		return lua.Os.clock();
	}

	public static function exit(code:Int):Void {
		lua.Os.exit(code);
	}

	/** The game's folder, which all its paths start from. **/
	public static function getCwd():String {
		return "./";
	}

	/** That of the machine that compiled the game. **/
	public static function systemName():String {
		return haxe.macro.Compiler.getDefine("molt-system");
	}

	public static function setTimeLocale(loc:String):Bool {
		return false;
	}

	public static function stdin():haxe.io.Input {
		return @:privateAccess new FileInput(Io.stdin);
	}

	public static function stdout():haxe.io.Output {
		return @:privateAccess new FileOutput(Io.stdout);
	}

	public static function stderr():haxe.io.Output {
		return @:privateAccess new FileOutput(Io.stderr);
	}

	public static function environment():Map<String, String> {
		throw refusal("environment", "ask for each variable with Sys.getEnv");
	}

	public static function sleep(seconds:Float):Void {
		throw refusal("sleep", "it would stop the frame; use haxe.Timer.delay, or wait in a task");
	}

	public static function command(cmd:String, ?args:Array<String>):Int {
		throw refusal("command", "it starts no other programs");
	}

	public static function getChar(echo:Bool):Int {
		throw refusal("getChar", "keys come from molt.Input");
	}

	public static function setCwd(s:String):Void {
		throw refusal("setCwd", "paths always start from the game's folder");
	}

	public static function programPath():String {
		throw refusal("programPath", "paths always start from the game's folder");
	}

	static function refusal(name:String, reason:String):String {
		return 'Sys.$name can\'t be used in a Molt game: $reason';
	}

	static inline function gameTime():Float {
		return untyped __lua__("_G.molt.time()");
	}
}
