#include "core/error.h"
#include "core/install.h"
#include "tools/api_docs.h"

namespace molt::tools {
namespace {

using api::Function;
using api::Scope;
using api::Variable;

std::string declaration(const Variable& variable, std::string_view separator) {
    return fmt("{}{}{}{}", variable.name, variable.type.optional ? "?" : "", separator,
               type_name(variable.type));
}

std::string result_type(const Variable& result) {
    return type_name(result.type) + (result.type.optional ? "?" : "");
}

/// LuaLS knows only arithmetic, and only by the operand that follows the class.
std::string operator_line(const api::Operation& operation, std::string_view owner) {
    constexpr std::array<std::string_view, 5> names{"add", "sub", "mul", "div", "unm"};
    const auto which = static_cast<std::size_t>(operation.which);
    if (which >= names.size() || type_name(operation.operands[0]) != owner) return "";
    const std::string other =
        operation.operands.size() > 1 ? fmt("({})", type_name(operation.operands[1])) : "";
    return fmt("---@operator {}{}: {}\n", names[which], other, type_name(operation.result));
}

std::string class_of(const Scope& scope, std::string_view name) {
    std::string text = fmt("\n---{}\n---@class {}\n", scope.doc, name);
    for (Variable field : scope.fields) {
        // LuaLS gives a field one type, for both reading and writing.
        if (field.assigned) field.type = api::union_of({field.type, *field.assigned});
        text += fmt("---@field {} {}\n", declaration(field, " "), field.doc);
    }
    for (const api::Operation& operation : scope.operations) text += operator_line(operation, name);
    return text;
}

bool is_generic(const api::Type& type) {
    return type.name == "T" ||
           std::ranges::any_of(type.of, [](const api::Type& part) { return is_generic(part); });
}

bool is_generic(const Function& function) {
    return std::ranges::any_of(function.parameters,
                               [](const Variable& each) { return is_generic(each.type); });
}

/// `owner` ends in "." or ":".
std::string functions_of(const Scope& scope, std::string_view owner) {
    std::string text;
    for (const Function& function : scope.functions) {
        text += fmt("\n---{}\n", function.doc);
        if (is_generic(function)) text += "---@generic T\n";
        for (const Variable& parameter : function.parameters)
            text += fmt("---@param {}\n", declaration(parameter, " "));
        for (const Variable& result : function.results)
            text += fmt("---@return {} {}\n", result_type(result), result.name);
        text += fmt("function {}{}({}) end\n", owner, function.name,
                    join(function.parameters, ", ", [](const Variable& p) { return p.name; }));
    }
    return text;
}

std::string callback_field(const Function& callback) {
    const std::string parameters =
        join(callback.parameters, ", ", [](const Variable& p) { return declaration(p, ": "); });
    const std::string results =
        callback.results.empty() ? "" : ": " + join(callback.results, ", ", result_type);
    return fmt("---@field {}? fun({}){} # {}\n", callback.name, parameters, results, callback.doc);
}

/// A parameter is named for its type.
std::string function_type(const api::Type& type) {
    if (!type.name.empty()) return fmt("(fun(...): {})", type.name);
    if (type.of.empty()) return "function";
    return fmt("fun({})", join(type.of, ", ", [](const api::Type& parameter) {
                   std::string name(parameter.name.empty() ? "value" : parameter.name);
                   for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
                   return declaration({name, parameter}, ": ");
               }));
}

} // namespace

std::string type_name(const api::Type& type) {
    using Kind = api::Type::Kind;
    switch (type.kind) {
    case Kind::Any: return "any";
    case Kind::Boolean: return "boolean";
    case Kind::Integer: return "integer";
    case Kind::Number: return "number";
    case Kind::String: return "string";
    case Kind::Function: return function_type(type);
    case Kind::Generic: return std::string(type.name);
    case Kind::Named: return fmt("molt.{}", type.name);
    case Kind::List:
        return type.of[0].kind == Kind::Union ? fmt("({})[]", type_name(type.of[0]))
                                              : type_name(type.of[0]) + "[]";
    case Kind::ByName: return fmt("table<string, {}>", type_name(type.of[0]));
    case Kind::Union: return join(type.of, "|", type_name);
    }
    return {};
}

std::string module_name(const Scope& module) {
    return module.name.empty() ? "molt" : fmt("molt.{}", module.name);
}

std::string api_as_lua(const api::Schema& schema) {
    std::string text = fmt("---@meta\n-- The API of Molt {}, from `molt api --lua`.\n", version());
    for (const Variable& alias : schema.aliases)
        text += fmt("\n---{}\n---@alias molt.{} {}\n", alias.doc, alias.name, type_name(alias.type));
    for (const api::Choice& choice : schema.enums)
        text += fmt("\n---{}\n---@alias molt.{} {}\n", choice.doc, choice.name,
                    join(choice.values, "|", [](std::string_view value) { return fmt("\"{}\"", value); }));
    for (const Scope& record : schema.records) text += class_of(record, fmt("(exact) molt.{}", record.name));
    text += class_of(schema.game, fmt("molt.{}", schema.game.name)) +
            join(schema.game.functions, "", callback_field);
    for (const Scope& type : schema.classes)
        text += class_of(type, fmt("molt.{}", type.name)) + fmt("local {} = {{}}\n", type.name) +
                functions_of(type, fmt("{}:", type.name));
    for (const Scope& module : schema.modules) {
        const std::string name = module_name(module);
        text += class_of(module, name) + name + " = {}\n" + functions_of(module, name + ".");
    }
    return text;
}

} // namespace molt::tools
