#include "tools/externs/members.h"

#include "core/error.h"
#include "tools/api_docs.h"
#include "tools/externs/by_hand.h"
#include "tools/externs/names.h"

#include <algorithm>
#include <array>

namespace molt::tools::externs {
namespace {

using api::Function;
using api::Type;
using api::Variable;
using Kind = Type::Kind;

std::string native(std::string_view name) {
    return camel(name) == name ? "" : fmt("@:native(\"{}\") ", name);
}

/// One that comes before a required one can be null, but Haxe couldn't tell that it was left out.
std::string parameter_list(const std::vector<Variable>& parameters) {
    return join(parameters, ", ", [&](const Variable& each) {
        const bool optional = std::all_of(&each, parameters.data() + parameters.size(),
                                          [](const Variable& later) { return later.type.optional; });
        return fmt("{}{}:{}", optional ? "?" : "", camel(each.name),
                   optional ? haxe_type(each.type, Way::In) : nullable_type(each.type, Way::In));
    });
}

std::string result_type(const std::vector<Variable>& results) {
    if (results.empty()) return "Void";
    if (results.size() == 1) return nullable_type(results[0].type, Way::Out);
    return fmt("{{{}}}", join(results, ", ", [](const Variable& each) {
                   return fmt("{}:{}", camel(each.name), nullable_type(each.type, Way::Out));
               }));
}

std::string counted_from_zero(std::string doc) {
    for (const auto& [from, to] :
         {std::pair<std::string_view, std::string_view>{"from 1", "from 0"}, {"column 4", "column 3"}})
        if (const std::size_t at = doc.find(from); at != std::string::npos) doc.replace(at, from.size(), to);
    return doc;
}

} // namespace

Members::Members(const api::Schema& schema, std::string owner)
    : schema_(schema), owner_(std::move(owner)), is_vector_(is_vector(owner_)) {}

/// Colours and vectors don't count: the engine reads those from an array itself, to keep hot calls bare.
bool Members::is_table(const Type& type) const {
    switch (type.kind) {
    case Kind::List:
    case Kind::ByName: return true;
    case Kind::Named:
        return type.name == "Points" || std::ranges::count(schema_.records, type.name, &api::Scope::name) > 0;
    case Kind::Union:
        return !is_vector(haxe_type(type, Way::In)) &&
               std::ranges::any_of(type.of, [&](const Type& each) { return is_table(each); });
    default: return false;
    }
}

std::string Members::to_engine(const Type& type, const std::string& value) const {
    if (type.kind == Kind::Any) return fmt("Values.data({})", value);
    if (type.of == std::vector<Type>{{Kind::String}, {Kind::Number}}) return fmt("Values.text({})", value);
    if (type.kind == Kind::Function &&
        std::ranges::any_of(type.of, [&](const Type& each) { return is_table(each); }))
        return fmt("Values.callback({})", value);
    return is_table(type) ? fmt("Values.options({})", value) : value;
}

std::string Members::from_engine(const Type& type, const std::string& value) const {
    return is_table(type) || type.name == "Color" ? fmt("Values.result({})", value) : value;
}

/// Several results are a structure, which the compiler takes apart again where only its fields are used.
std::string Members::returning(const Function& call, const std::string& invocation) const {
    if (call.results.empty()) return invocation + ";";
    if (call.results.size() == 1) return fmt("return {};", from_engine(call.results[0].type, invocation));
    int position = 0;
    return fmt("final all = {};\n\t\treturn {{{}}};", invocation,
               join(call.results, ", ", [&](const Variable& each) {
                   return fmt("{}: {}", camel(each.name), from_engine(each.type, fmt("all.r{}", ++position)));
               }));
}

std::string Members::hide(const Function& call, std::size_t parameters, bool is_static) {
    std::string name = "_" + camel(call.name);
    hidden_ += fmt("\t@:noCompletion @:native(\"{}\") {}{}function {}({}):{};\n", call.name,
                   is_vector_ ? "" : "private ", is_static ? "static " : "", name,
                   join(std::span(call.parameters).first(parameters), ", ",
                        [](const Variable& each) { return camel(each.name) + ":Dynamic"; }),
                   call.results.size() > 1 ? fmt("Results{}", call.results.size()) : "Dynamic");
    if (!is_vector_) return name;
    return is_static ? fmt("Native{}.{}", owner_, name) : "this." + name;
}

void Members::show(std::string_view doc, std::string_view declaration, std::string_view body) {
    shown_ += doc.empty() ? "\n" : "\n\t" + comment(doc);
    shown_ += body.empty() ? fmt("\t{};\n", declaration) : fmt("\t{} {{\n\t\t{}\n\t}}\n", declaration, body);
}

void Members::add_call(const Function& call, bool is_static) {
    const std::string name = camel(call.name), full_name = fmt("{}.{}", owner_, name);
    const std::string access = fmt("{}{}", is_vector_ ? "public " : "", is_static ? "static " : "");
    if (const SpecialCall* special = special_call(full_name)) {
        if (special->signature.empty()) return;
        if (special->body.find("_" + name) != std::string_view::npos)
            hide(call,
                 static_cast<std::size_t>(std::ranges::count_if(
                     call.parameters, [](const Variable& each) { return each.name != "..."; })),
                 is_static);
        show(special->doc.empty() ? call.doc : special->doc,
             fmt("{}inline function {}{}", access, name, special->signature), special->body);
        return;
    }

    std::string doc(call.doc);
    const std::string arguments = join(call.parameters, ", ", [&](const Variable& each) {
        if (!is_index(full_name, each.name)) return to_engine(each.type, camel(each.name));
        doc = counted_from_zero(doc);
        return fmt("Values.index({})", camel(each.name));
    });
    const std::string signature =
        fmt("function {}({}):{}", name, parameter_list(call.parameters), result_type(call.results));
    const bool converts = (arguments + returning(call, "")).find("Values.") != std::string::npos;
    if (!is_vector_ && !converts && call.results.size() < 2)
        show(doc, native(call.name) + access + signature);
    else
        show(doc, fmt("{}inline {}", access, signature),
             returning(call, fmt("{}({})", hide(call, call.parameters.size(), is_static), arguments)));
}

void Members::add_field(const Variable& field, bool is_static) {
    const std::string name = camel(field.name), type = nullable_type(field.type, Way::Out);
    const std::string_view storage = is_static ? "static " : "";
    const std::string holder = is_static ? owner_ : "this";
    const std::string read = fmt("Raw.get({}, \"{}\")", holder, field.name);
    const std::string got = from_engine(field.type, read);
    // Haxe would give a function in a plain field one more argument.
    const bool plain = !is_vector_ && field.type.kind != Kind::Function && got == read &&
                       (!field.assigned || to_engine(*field.assigned, name) == name);
    if (plain) {
        show(field.doc, fmt("{}{}var {}{}:{}", native(field.name), storage, name,
                            field.assigned ? "" : "(default, never)", type));
        return;
    }
    show(field.doc, fmt("{}{}var {}(get, {}):{}", is_vector_ ? "public " : "", storage, name,
                        field.assigned ? "set" : "never", type));
    show({}, fmt("private {}inline function get_{}():{}", storage, name, type), fmt("return {};", got));
    if (field.assigned)
        show({}, fmt("private {0}inline function set_{1}(value:{2}):{2}", storage, name, type),
             fmt("Raw.set({}, \"{}\", {});\n\t\treturn value;", holder, field.name,
                 to_engine(*field.assigned, "value")));
}

void Members::add_constructor(const Function& maker) {
    if (!is_vector_) { // Kinds.hx converts its options
        show(maker.doc, fmt("function new({})", parameter_list(maker.parameters)));
        return;
    }
    // A vector's arrays go through its cast, which leaves the constructor nothing to convert.
    std::vector<Variable> parameters = maker.parameters;
    std::vector<Type>& first = parameters[0].type.of;
    const bool of_numbers = parameters.size() > 1;
    std::erase_if(first, [&](const Type& each) {
        return each.name == owner_ || (of_numbers && each.kind == Kind::List);
    });
    const std::string make = hide(maker, parameters.size(), true);
    const std::string arguments =
        join(parameters, ", ", [&](const Variable& each) { return to_engine(each.type, camel(each.name)); });
    std::string doc(maker.doc);
    for (const std::string_view list : {", or a list.", " a list,", " or a list of them"})
        if (const std::size_t at = doc.find(list); at != std::string::npos)
            doc.replace(at, list.size(), list.ends_with('.') ? "." : "");
    show(doc, fmt("public inline function new({})", parameter_list(parameters)),
         fmt("this = {}({});", make, arguments));

    const std::string rest =
        join(std::span(parameters).subspan(1), "", [](const Variable&) { return ", null"; });
    for (const std::string_view number : {"Float", "Int"})
        show({}, fmt("@:from static inline function from{0}s(numbers:Array<{0}>):{1}", number, owner_),
             fmt("return {}(Values.data(numbers){});", make, rest));
}

void Members::add_operation(const api::Operation& operation) {
    constexpr std::array<std::string_view, 5> names{"add", "subtract", "multiply", "divide", "negate"};
    const auto which = static_cast<std::size_t>(operation.which);
    if (operation.which == api::Operator::Show)
        show("As text.", "public inline function toString():String", "return Raw.tostring(this);");
    if (which >= names.size()) return; // Haxe's == is Lua's

    // Passed off as Floats, the operands get Lua's own operator.
    const std::string_view symbol = api::symbol(operation.which);
    const std::string result = haxe_type(operation.result, Way::Out);
    const std::string a = haxe_type(operation.operands[0], Way::Out);
    if (operation.operands.size() == 1) {
        show({}, fmt("@:op(-A) static inline function negate(a:{}):{}", a, result),
             "return cast -(cast a : Float);");
        return;
    }
    const std::string b = haxe_type(operation.operands[1], Way::Out);
    show({},
         fmt("@:op(A {0} B) static inline function {1}{2}{3}(a:{2}, b:{3}):{4}", symbol, names[which], a, b,
             result),
         fmt("return cast((cast a : Float) {} (cast b : Float));", symbol));
}

} // namespace molt::tools::externs
