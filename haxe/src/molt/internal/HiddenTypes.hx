package molt.internal;

#if macro
import haxe.io.Path;
import haxe.macro.Context;
import haxe.macro.Expr;
import sys.FileSystem;

using Lambda;

/** Haxe lets `import molt.*` win over a type in the same package, and its errors then don't say so. **/
class HiddenTypes {
	static var engines:Null<Array<String>>;
	static final seen = new Map<String, Bool>();

	/** Warns of each that the module being built names. **/
	public static function warn(position:Position) {
		final imports = Context.getLocalImports();
		final all = imports.find(each -> each.mode == IAll && each.path.length == 1 && each.path[0].name == "molt");
		final module = Context.getLocalModule();
		if (all == null || seen.exists(module))
			return;
		seen[module] = true;
		if (engines == null)
			engines = FileSystem.readDirectory(Build.libraryFolder() + "src/molt").filter(name -> Path.extension(name) == "hx");
		final file = Context.getPosInfos(position).file;
		final pack = module.substr(0, module.lastIndexOf(".") + 1);
		for (sibling in engines) {
			final name = Path.withoutExtension(sibling);
			if (pack + name == module || !FileSystem.exists(Path.join([Path.directory(file), sibling])))
				continue;
			if (!imports.exists(each -> each.path.exists(part -> part.name == name)) && mentions(file, name))
				Context.warning('`import molt.*` makes $name mean molt.$name here; for your own, add `import $pack$name;`', all.path[0].pos);
		}
	}

	static function mentions(file:String, name:String):Bool {
		return new EReg('[^\\w."\']$name\\b', "").match(sys.io.File.getContent(file));
	}
}
#end
