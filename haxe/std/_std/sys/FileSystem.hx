package sys;

/** The game's files, which can only be read, under those of its data folder. **/
@:dce
class FileSystem {
	public static function exists(path:String):Bool {
		if (isDirectory(path))
			return true;
		final file = lua.Io.open(path, "r");
		if (file != null)
			file.close();
		return file != null;
	}

	/** Sees only the game's own folders, and only those that hold something. **/
	public static function isDirectory(path:String):Bool {
		return readDirectory(path).length > 0;
	}

	/** Lists only the game's own files. **/
	public static function readDirectory(path:String):Array<String> {
		final names:lua.Table<Int, String> = untyped __lua__("_G.molt.files.list({0})", path);
		return [
			for (i in 0...(untyped __lua_length__(names) : Int))
				haxe.io.Path.removeTrailingSlashes(names[i + 1])
		];
	}

	/** Does nothing, since writing a file makes its folders. **/
	public static function createDirectory(path:String):Void {}

	public static function deleteFile(path:String):Void {
		untyped __lua__("_G.assert(_G.os.remove({0}))", path);
	}

	public static function deleteDirectory(path:String):Void {
		deleteFile(path);
	}

	public static function rename(path:String, newPath:String):Void {
		untyped __lua__("_G.assert(_G.os.rename({0}, {1}))", path, newPath);
	}

	public static function stat(path:String):FileStat {
		throw refusal("stat");
	}

	public static function fullPath(relPath:String):String {
		throw refusal("fullPath");
	}

	public static function absolutePath(relPath:String):String {
		throw refusal("absolutePath");
	}

	static function refusal(name:String):String {
		return 'sys.FileSystem.$name can\'t be used in a Molt game, whose files may be in a zip';
	}
}
