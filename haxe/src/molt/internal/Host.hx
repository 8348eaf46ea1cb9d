package molt.internal;

/** Facts about the machine that compiles a game. **/
@:dce
class Host {
	public static macro function systemName() {
		return macro $v{Sys.systemName()};
	}
}
