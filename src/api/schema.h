#pragma once

#include "core/api.h"

#include <string>

// The API as plain data, for generators.

namespace molt::api {

struct Type {
    enum class Kind { Any, Boolean, Integer, Number, String, Function, Named, List, Union };

    Kind kind = Kind::Any;
    std::string_view name; ///< Of a class, record, enum or alias.
    std::vector<Type> of;  ///< A list's element, or a union's choices.
    bool optional = false;
};

/// A parameter, a result or a field.
struct Variable {
    std::string_view name;
    Type type;
    std::string_view doc;
};

struct Function {
    std::string_view name, doc;
    Effect effect = Effect::Reads;
    std::vector<Variable> parameters, results; ///< A method's parameters leave out the object.
};

/// A module, a class or a record.
struct Scope {
    std::string_view name, doc;
    std::vector<Variable> fields;
    std::vector<Function> functions;
};

struct Choice {
    std::string_view name, doc;
    std::vector<std::string_view> values;
};

struct Schema {
    std::vector<Scope> modules, classes, records;
    Scope game; ///< Its functions are the callbacks.
    std::vector<Choice> enums;
    std::vector<Variable> aliases;
};

[[nodiscard]] Schema describe();

} // namespace molt::api
