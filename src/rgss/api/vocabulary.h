#pragma once

#include "rgss/runtime.h"

#include <optional>
#include <variant>

// The vocabulary in which RGSS is declared. As in core/api.h, a declaration is a template over a visitor,
// from which come both the Ruby glue and the reference. The visitor offers:
//
//   version()           1, 2 or 3. What a version lacks is left undeclared
//   module(name, doc)   what follows is a function of that module. "Kernel" makes it global. One under
//                       "Molt::" is Molt's own, and "Molt::Native" is only for ruby/lib/
//   methods_of<T>()     what follows is a method of the class T, and takes the object first
//   functions_of<T>()   what follows is a method of the class itself
//   reads(signature, doc, bodies...)   a call that changes nothing
//   acts(signature, doc, bodies...)    any other
//   property(name, doc, getter, [setter])
//   constant(name, doc, body)
//
// A signature is like "blt(x, y, source, rect, opacity = 255) -> self", without the object. A call with
// several bodies has a signature for each, parted by " | ", and takes the first body that has room for its
// number of arguments. A body is a lambda with no captures that takes the Runtime first. It never runs a
// script.
//
// Parameters and results may be bool (anything, by its truth), int, std::int64_t, double, std::string
// (UTF-8), the types below, and:
//
//   T&                    an Object: a parameter that is not disposed of, or as a result, a parameter
//   Ptr<T>                an Object, disposed of or not, or nil
//   std::optional<T>      a parameter that may be left out, or a result that may be nil
//   std::variant<T...>    the first choice that the value is, with no conversion; if none, converted to
//                         the last. std::monostate is nil
//   std::vector<T>        an array
//   std::tuple<T...>      an array, as a result

namespace molt::rgss {

/// Specialise with `name` and `doc`, and with `Parent` if its superclass is one of ours. The parent must be
/// declared first. A name like "Molt::Effect" is not RGSS's: a game finds it as `Effect` unless it has an
/// `Effect` of its own.
template <class T>
struct Class;

/// A string of any bytes.
struct Bytes {
    std::string bytes;
};

/// Anything, as its `to_s` gives it.
struct Text {
    std::string text;
};

struct Symbol {
    std::string name;
};

/// A parameter that may be anything, and is not looked at.
struct Ignored {};

} // namespace molt::rgss
