#pragma once

#include "core/api.h"

#include <optional>
#include <string>

// The API as plain data, for generators.

namespace molt::api {

struct Type {
    enum class Kind { Any, Boolean, Integer, Number, String, Function, Named, List, ByName, Union, Generic };

    Kind kind = Kind::Any;
    /// Of a class, record, enum or alias. Of a generic, or of the one that a function returns.
    std::string_view name;
    std::vector<Type> of; ///< A list's or table's element, a union's choices, or a function's parameters.
    bool optional = false;

    friend bool operator==(const Type&, const Type&) = default;
};

/// Flat, and with no choice twice.
[[nodiscard]] Type union_of(const std::vector<Type>& choices);

/// A parameter, a result or a field.
struct Variable {
    std::string_view name;
    Type type;
    std::string_view doc;
    std::optional<Type> assigned; ///< What a writable property can be set to.
};

struct Function {
    std::string_view name, doc;
    Effect effect = Effect::Reads;
    std::vector<Variable> parameters, results; ///< A method's parameters leave out the object.
};

/// One way to use an operator. The class that has it is one of its operands.
struct Operation {
    Operator which = Operator::Add;
    std::vector<Type> operands;
    Type result;
};

/// A module, a class or a record.
struct Scope {
    std::string_view name, doc;
    std::vector<Variable> fields;
    std::vector<Function> functions;
    std::vector<Operation> operations;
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
