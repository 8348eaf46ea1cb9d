package molt;

/** An Array, a ReadOnlyArray or a Vector, of Floats or of Ints. **/
abstract Numbers(Dynamic) from Array<Float> from Array<Int> from haxe.ds.ReadOnlyArray<Float> from haxe.ds.ReadOnlyArray<Int>
	from haxe.ds.Vector<Float> from haxe.ds.Vector<Int> {}
