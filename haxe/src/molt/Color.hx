package molt;

/** sRGB with straight alpha: `0xRRGGBB`, `"#rrggbb"`, `"#rrggbbaa"`, or `[r, g, b, a]` from 0 to 1. **/
abstract Color(Dynamic) from Int from String from Array<Float> from Array<Int> {}
