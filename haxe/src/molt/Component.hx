package molt;

import molt.bridge.Raw;
import molt.bridge.Values;

/** A component of the game's own: extend it, override what you need, and give a new one to `Actor.add`. **/
@:keep @:keepSub
class Component {
	/** The actor that it has been added to. It is null until `init`. **/
	public var actor(default, null):Actor;

	/** The depth at which `draw` draws. Higher is in front. **/
	@:native("z_index") public var zIndex:Float = 0;

	public function new() {}

	/** The classes of the components that its actor must have first, and can't then lose. **/
	function dependencies():Array<Class<Dynamic>> {
		return [];
	}

	/** Runs in `Actor.add`. If it fails, the component isn't added. **/
	function init():Void {}

	/** Runs in each step, in the order that components were added. **/
	function update(dt:Float):Void {}

	/** Draws in the actor's own space. **/
	function draw():Void {}

	/** Runs before it goes, while the actor is still whole. **/
	function removed():Void {}

	/** Runs when the actor's Collider meets another. **/
	function onEnter(other:Actor, contact:Contact):Void {}

	/** Runs in each later step that the contact lasts. **/
	function onStay(other:Actor, contact:Contact):Void {}

	/** Runs when it has ended. The other may be disposed. **/
	function onExit(other:Actor, contact:Contact):Void {}

	@:noCompletion final function on_enter(other:Actor, contact:Dynamic):Void {
		onEnter(other, Values.result(contact));
	}

	@:noCompletion final function on_stay(other:Actor, contact:Dynamic):Void {
		onStay(other, Values.result(contact));
	}

	@:noCompletion final function on_exit(other:Actor, contact:Dynamic):Void {
		onExit(other, Values.result(contact));
	}

	/**
		The engine gives each component that has a `draw` a place among the sprites, which splits their batches.
		It doesn't look behind a function, so from there the empty one is found only by `super.draw()`.
	**/
	static function __init__():Void {
		final methods:Dynamic = Raw.get(Component, "prototype");
		final draw:Dynamic = Raw.rawget(methods, "draw");
		final events:Dynamic = Raw.table();
		Raw.rawset(methods, "draw", null);
		Raw.rawset(events, "__index", (_, name) -> name == "draw" ? draw : null);
		Raw.setmetatable(methods, events);
	}
}
