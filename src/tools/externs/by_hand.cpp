#include "tools/externs/by_hand.h"

#include <algorithm>
#include <array>

namespace molt::tools::externs {
namespace {

constexpr auto special_calls = std::to_array<SpecialCall>({
    {"Molt.once", "<T>(key:String, fn:() -> T):T", "return _once(key, fn);"},
    {"Actor.add", "<T>(component:T):T", "return _add(Kinds.prepare(this, component));"},
    {"Actor.get", "<T>(kind:Class<T>):Null<T>", "return _get(Kinds.on(this, kind));",
     "Its component of a class, such as `Transform`, or of one that extends it; or null."},
    {"Actor.require", "<T>(kind:Class<T>):T", "return _require(Kinds.on(this, kind));"},
    {"Actor.remove", "(kind:Dynamic):Bool", "return _remove(Kinds.on(this, kind));",
     "Frees its component of that class, or that very component. One that another needs can't be removed."},
    {"World.component"}, // a class extends Component instead
    {"World.actors", "(?kind:Class<Dynamic>):Array<Actor>", "return Kinds.actors(kind);"},
    {"World.goTo", "(name:String, ?data:Dynamic):Scene", "return _goTo(name, data);"},
    {"World.tween", "(target:Dynamic, seconds:Float, values:Dynamic, ?options:TweenOptions):Tween",
     "return _tween(Tweens.target(target), seconds, Tweens.ends(target, values), Values.options(options));",
     "Moves fields or properties of any object to `values`: numbers, colours, vectors or quaternions. It "
     "takes them over from any earlier tween."},
    {"Files.data", "(path:String):Dynamic", "return Stored.read(_data(path));",
     "A new copy of what a file holds as JSON, or of what a .lua file returns. A static that starts from it "
     "follows the file's saves."},
    {"Save.read", "(name:String):Dynamic", "return Stored.read(_read(name));",
     "A new copy of the value last written, or null if there is none. A damaged save is an error."},
    {"Save.write", "(name:String, value:Dynamic):Void", "_write(name, Stored.write(value));",
     "Saves a structure, an array, a map or an instance, with all that is in it. A failure leaves the old "
     "save."},
    {"Debug.watch", "(name:String, value:Dynamic):Void", "_watch(name, Values.shown(value));"},
    {"Profile.zone", "<T>(name:String, fn:() -> T):T", "return _zone(name, fn);",
     "Times `fn`, which may wait, and returns its result."},
    {"Test.stepUntil", "(condition:() -> Bool, ?limit:Int):Int", "return _stepUntil(condition, limit);"},
    {"Test.ok", "(value:Dynamic, ?note:String):Void", "_ok(value, note);"},
});

constexpr auto indices = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Mat4.get", "row"},
    {"Mat4.get", "column"},
    {"Mat4.column", "column"},
    {"Model.duration", "animation"},
    {"Node.play", "animation"},
    {"Node.morph", "target"},
    {"Node.setMorph", "target"},
});

} // namespace

const SpecialCall* special_call(std::string_view call) {
    const auto found = std::ranges::find(special_calls, call, &SpecialCall::call);
    return found == special_calls.end() ? nullptr : &*found;
}

bool is_index(std::string_view call, std::string_view parameter) {
    return std::ranges::count(indices, std::pair{call, parameter}) > 0;
}

} // namespace molt::tools::externs
