package haxe.ds;

import lua.Table;

/** Goes through its keys in the order that they were added. Lua's own order is by address, which no replay repeats. **/
@:dce
class ObjectMap<K, V> implements haxe.Constraints.IMap<K, V> {
	var values:Table<K, V> = Table.create();
	var ranks:Table<K, Int> = Table.create();
	var added = 0;

	public function new() {}

	public function set(key:K, value:V):Void untyped {
		if (ranks[key] == null) {
			added += 1;
			ranks[key] = added;
		}
		values[key] = value;
	}

	public function get(key:K):Null<V> {
		return untyped values[key];
	}

	public function exists(key:K):Bool {
		return untyped ranks[key] != null;
	}

	public function remove(key:K):Bool untyped {
		final had = exists(key);
		if (had) {
			ranks[key] = null;
			values[key] = null;
		}
		return had;
	}

	public function keys():Iterator<K> {
		return orderedKeys().iterator();
	}

	public function iterator():Iterator<V> {
		return orderedKeys().map(key -> get(key)).iterator();
	}

	@:runtime public inline function keyValueIterator():KeyValueIterator<K, V> {
		return new haxe.iterators.MapKeyValueIterator(this);
	}

	public function copy():ObjectMap<K, V> {
		final copied = new ObjectMap();
		for (key in orderedKeys())
			copied.set(key, get(key));
		return copied;
	}

	public function toString():String {
		return "{" + orderedKeys().map(key -> '$key => ${get(key)}').join(", ") + "}";
	}

	public function clear():Void {
		values = Table.create();
		ranks = Table.create();
	}

	function orderedKeys():Array<K> {
		final all:Array<K> = [];
		untyped __lua__("for key in _G.pairs({0}) do {1}[{1}.length] = key end", ranks, all);
		all.sort((a, b) -> untyped ranks[a] - ranks[b]);
		return all;
	}
}
