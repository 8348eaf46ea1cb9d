#pragma once

#include "core/color.h"
#include "core/geometry.h"
#include "core/handle.h"

#include <functional>
#include <memory_resource>
#include <span>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

// The vocabulary in which api/ declares what scripts can call. A declaration is a template over a
// visitor, which offers:
//
//   module(name, doc)               what follows is in molt.<name>, or in molt itself for ""
//   module(name)                    goes on with a module that another header describes
//   methods_of<T>()                 what follows belongs to the class T, and takes a Ref<T> first (or a T, if
//                                   that is a vector). Each class needs one, and may have several
//   reads(signature, doc, body)     a call that changes nothing
//   declares(signature, doc, body)  one that makes something keyed, and so is safe to repeat
//   acts(signature, doc, body)      one that a top level may not make
//   waits(signature, doc, body)     one whose body says whether the wait is over. Until it is, the running
//                                   task sleeps, and the body is asked again each step. A method returns its
//                                   object, so its signature is like "wait(self) -> self"
//   waits(signature, doc, start, body)   the same for a function whose wait depends on how things stood when
//   it
//                                   began: `start` gives an int64 for `body` to take
//   property(name, doc, getter)     a read-only field of a class
//   property(name, doc, getter, setter)   a writable one. The setter takes the object and the value, and acts
//   operation<Operator>(doc, bodies...)   an operator of a class, done by the first body that the operands
//   fit.
//                                   `doc` says what it takes, and is shown when none does
//   constant(name, doc, body)       a field of a module, worked out once
//   provided<F>(effect, signature, doc)   a call of type F that each script VM implements for itself
//   callback<F>(signature, doc)     a function of type F that the game may define
//
// A signature names things: "size() -> width, height". A body is a lambda with no captures that takes
// the Engine first; the rest of its C++ signature gives the types. Binders and generators are visitors.
//
// Parameters, fields and results may be bool, numbers, strings, Color, the types below, and:
//
//   std::optional<T>      may be nil or left out
//   std::variant<T...>    the first choice that the script's value fits. A table goes by its shape: named
//                         fields are a record, and a list's length and first item tell lists and vectors
//                         apart
//   std::tuple<T...>      several results
//   Handle<T>             an object as a result, nil if it names nothing; as a parameter, one that may have
//                         been freed
//   std::function<void(T...)>   a script's function, to keep. It follows reloads, and throws what it raises
//   std::shared_ptr<Kept> a table or an object, to keep (core/kept.h)
//   Value                 anything, passed in and read where it lies (core/value.h); null for nil
//   glm::vec2, vec3, vec4, quat and mat4 (core/math.h)
//                         a script may pass a list of numbers instead. All are finite, and a quat has length
//                         1

namespace molt::api {

enum class Effect { Reads, Declares, Acts };

/// `Equal` is false for operands that no body takes. `Show` makes a string.
enum class Operator { Add, Subtract, Multiply, Divide, Negate, Equal, Show };

/// As scripts write it, such as "+".
[[nodiscard]] std::string_view symbol(Operator which);

/// Specialise with `name`, `doc` and `values`, an array of names in the enum's order.
template <class T>
struct Enum;

/// Specialise with `name`, `doc` and `fields(field)`, which calls `field(name, &T::member, doc)` for each.
/// A record that scripts pass in is an options table: T's own defaults apply. Records may nest.
template <class T>
struct Record;

/// Specialise with `name`, `doc` and `find(engine, handle)`. If T counts its `holds`, scripts keep it alive,
/// and an optional `released(engine, handle)` hears when one lets go. If not, a script may be given one that
/// has been freed.
template <class T>
struct Class;

template <class T>
concept IsEnum = requires { Enum<T>::values; };
template <class T>
concept IsRecord = requires { Record<T>::name; };

/// An object that a script passed in, already checked.
template <class T>
struct Ref {
    Handle<T> handle;
    T* object = nullptr;

    T* operator->() const { return object; }
    T& operator*() const { return *object; }
};

/// Its memory is the binder's, and is reused from call to call.
template <class T>
using List = std::pmr::vector<T>;

/// The items of a parameter that may be one T or a list of them.
template <class T, class... Choices>
std::span<const T> items_of(const std::variant<Choices...>& given) {
    if (const T* one = std::get_if<T>(&given)) return {one, 1};
    return std::get<List<T>>(given);
}

/// Written by scripts as a flat list: x1, y1, x2, y2 and so on.
struct Points {
    List<Vec2> points;
};

/// A string, or a number to be shown as one.
struct Text {
    std::string_view text;
};

/// A script's function. It can be called until the call that it was passed to returns.
struct Callback {
    void (*invoke)(void* state, int slot) = nullptr;
    void* state = nullptr;
    int slot = 0;

    void operator()() const { invoke(state, slot); }
};

/// A result that reads back as it was written: a whole one prints as 32, not 32.0.
struct Number {
    double value = 0;
};

/// A colour as a result that scripts can compare: 0xRRGGBB, or "#rrggbbaa" unless it is opaque.
struct PlainColor {
    Color color;
};

/// A record as a result, whose fields scripts can't set. They may pass it back in.
template <class T>
struct ReadOnly {
    T record;
};

/// For calls that the VM provides: a component of any kind, and what names that kind.
struct AnyComponent {};
struct ComponentKind {};

/// Any value of the script's language. Only for calls that the VM provides.
struct Any {};

/// The result and parameters of a body, less the Engine, or of a function type.
template <class Body>
struct Signature : Signature<decltype(&Body::operator())> {};

template <class R, class... Args>
struct Signature<R(Args...)> {
    using Result = R;
    using Parameters = std::tuple<std::remove_cvref_t<Args>...>;
};

template <class Body, class R, class Engine, class... Args>
struct Signature<R (Body::*)(Engine, Args...) const> : Signature<R(Args...)> {};

/// The names in a signature.
struct Names {
    std::string_view call;
    std::vector<std::string_view> parameters, results;

    explicit Names(std::string_view signature);
};

} // namespace molt::api
