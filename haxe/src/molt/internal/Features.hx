package molt.internal;

/** Asks for what Haxe would leave out until a game needs it, when instances that are already live would lack it. **/
@:keep
class Features {
	/** Gives every class a prototype, even one that has no methods yet. **/
	static function prototypes() {
		return untyped __define_feature__("lua.Boot.getClass", null);
	}
}
