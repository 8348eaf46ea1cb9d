package molt.bridge;

/** The two values that a Lua function returns. Each takes one of the 200 locals of a function. **/
@:noCompletion @:multiReturn
extern class Results2 {
	var r1:Dynamic;
	var r2:Dynamic;
}

/** Three of them. **/
@:noCompletion @:multiReturn
extern class Results3 {
	var r1:Dynamic;
	var r2:Dynamic;
	var r3:Dynamic;
}

/** Four of them. **/
@:noCompletion @:multiReturn
extern class Results4 {
	var r1:Dynamic;
	var r2:Dynamic;
	var r3:Dynamic;
	var r4:Dynamic;
}
