package molt;

/** An array of Floats or of Ints. **/
abstract Numbers(Dynamic) from Array<Float> from Array<Int> {}
