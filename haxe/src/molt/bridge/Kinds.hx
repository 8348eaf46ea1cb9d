package molt.bridge;

import molt.Actor;
import molt.Component;

/** Makes classes stand for kinds of component, which the engine knows by name. **/
@:noCompletion @:keep
class Kinds {
	/** The names of a class's descendants that have been added to an actor, in the order first seen. **/
	static final heirs = new Map<String, Array<String>>();

	static function __init__():Void {
		defineClasses();
	}

	/** Those that the externs of the engine's own components name. **/
	static function defineClasses():Void {
		final classes:Dynamic = Raw.table();
		Raw.each(world(), (name:String, make:Dynamic) -> if (lua.NativeStringTools.match(name, "^%u") != null) {
			final kind:Dynamic = Raw.table();
			Raw.rawset(kind, "__name", name);
			Raw.rawset(kind, "__name__", name);
			Raw.rawset(kind, "new", options -> make(Values.options(options)));
			Raw.set(classes, name, kind);
		});
		Raw.rawset(untyped _G, "_molt_kinds", classes);
	}

	/** Gives one of the game's own components what the engine looks for. **/
	public static function prepare(actor:Actor, component:Dynamic):Dynamic {
		if (Raw.type(component) != "table")
			return component;
		if (!Std.isOfType(component, Component))
			throw "Actor.add takes a new component of the engine's, or of a class that extends molt.Component";
		final own:Component = component;
		final name = nameOf(Type.getClass(own));
		if (Raw.get(untyped _molt_kinds, name) != null)
			throw '$name is the name of one of the engine\'s own components; rename the class, or put it in a package';
		var ancestor = Type.getSuperClass(Type.getClass(own));
		while (ancestor != null) {
			addHeir(nameOf(ancestor), name);
			ancestor = Type.getSuperClass(ancestor);
		}
		Raw.rawset(Raw.getmetatable(own), "__name", name);
		Raw.rawset(own, "needs", Values.data([for (kind in @:privateAccess own.dependencies()) on(actor, kind)]));
		return own;
	}

	/** The name under which `actor` has a component of that class, or else the class's own. Others pass through. **/
	public static function on(actor:Actor, kind:Dynamic):Dynamic {
		kind = Values.unwrapped(kind);
		if (!isClass(kind))
			return kind;
		final name = nameOf(kind);
		final others = heirs[name];
		if (others != null && !has(actor, name))
			for (other in others)
				if (has(actor, other))
					return other;
		return name;
	}

	public static function actors(kind:Dynamic):Array<Actor> {
		kind = Values.unwrapped(kind);
		final list:Dynamic = Raw.get(world(), "actors");
		final name:Dynamic = isClass(kind) ? nameOf(kind) : kind;
		if (name == null || !heirs.exists(name))
			return Values.result(list(name));
		return (Values.result(list()) : Array<Actor>).filter(actor -> has(actor, on(actor, kind)));
	}

	static inline function world():Dynamic {
		return Raw.get(Raw.get(untyped _G, "molt"), "world");
	}

	static function isClass(value:Dynamic):Bool {
		return Raw.type(value) == "table" && Raw.rawget(value, "__name__") != null;
	}

	static function nameOf(kind:Dynamic):String {
		return Type.getClassName(kind);
	}

	static function has(actor:Actor, name:String):Bool {
		return Raw.get(actor, "get")(actor, name) != null;
	}

	static function addHeir(ancestor:String, name:String):Void {
		if (!heirs.exists(ancestor))
			heirs[ancestor] = [];
		if (!heirs[ancestor].contains(name))
			heirs[ancestor].push(name);
	}
}
