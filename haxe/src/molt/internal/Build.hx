package molt.internal;

#if macro
import haxe.macro.Compiler;
import haxe.macro.Context;

/** Sets up the compile of a game. Molt adds `--macro molt.internal.Build.start()` to its .hxml. **/
class Build {
	public static function start() {
		final main = Context.definedValue("molt-main");
		Compiler.addGlobalMetadata(main, "@:keep");
		Compiler.addGlobalMetadata("", "@:build(molt.internal.Marks.build())");

		var entry = "";
		Context.onAfterTyping(Unsupported.check);
		Context.onGenerate(types -> entry = Entry.write(types, main), false);
		Context.onAfterGenerate(() -> {
			final path = Compiler.getOutput();
			sys.io.File.saveContent(path, Output.adapt(FunctionFields.mend(sys.io.File.getContent(path))) + entry);
		});
	}

	/** The folder that holds src/, std/ and runtime/, with a slash at its end. **/
	public static function libraryFolder():String {
		final own = "src/molt/internal/Build.hx";
		return Context.resolvePath(own.substr("src/".length)).substr(0, -own.length);
	}
}
#end
