package haxe;

/** A timer in game time, so that it pauses, rewinds and replays with the game. Those that are due run before `update`. **/
class Timer {
	/** In seconds. Sums of steps are not exact. **/
	static inline final SLACK = 1e-7;

	static var running:Array<Timer> = [];

	final period:Float;
	var due:Float;
	var stopped = false;

	/** Calls `run` every `time_ms` milliseconds; with 0, at every update. **/
	public function new(time_ms:Int) {
		period = time_ms / 1000;
		due = stamp() + period;
		running.push(this);
	}

	public function stop():Void {
		stopped = true;
	}

	public dynamic function run():Void {}

	public static function delay(f:Void->Void, time_ms:Int):Timer {
		final timer = new Timer(time_ms);
		timer.run = () -> {
			timer.stop();
			f();
		};
		return timer;
	}

	/** Traces the processor time that `f` takes, since game time stands still in a frame. **/
	public static function measure<T>(f:Void->T, ?pos:PosInfos):T {
		final start = lua.Os.clock(), result = f();
		Log.trace((lua.Os.clock() - start) + "s", pos);
		return result;
	}

	/** Game time, in seconds. **/
	public static function stamp():Float {
		return untyped __lua__("_G.molt.time()");
	}

	@:keep static function anyRunning():Bool {
		return Lambda.exists(running, timer -> !timer.stopped);
	}

	@:keep static function runDue():Void {
		if (running.length == 0)
			return;
		final now = stamp() + SLACK;
		var anyStopped = false;
		for (i in 0...running.length) { // those that these start wait for the next update
			final timer = running[i];
			while (!timer.stopped && timer.due <= now) {
				timer.due += timer.period;
				timer.run();
				if (timer.period <= 0)
					break;
			}
			anyStopped = anyStopped || timer.stopped;
		}
		if (anyStopped)
			running = running.filter(timer -> !timer.stopped);
	}
}
