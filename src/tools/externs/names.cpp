#include "tools/externs/names.h"

#include "core/error.h"
#include "core/vector_type.h"
#include "tools/api_docs.h"

#include <algorithm>
#include <cctype>

namespace molt::tools::externs {
namespace {

using api::Type;
using Kind = Type::Kind;

bool is_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// A word of a doc, given what is on each side of it.
std::string doc_word(std::string_view word, std::string_view before, std::string_view after) {
    if (word == "nil") return "null";
    if (word == "Nil") return "Null";
    if (!is_lower(word.front()) || before.ends_with('"')) return std::string(word);
    const bool module = before.ends_with('`') && after.starts_with('.');
    return module ? module_class(word) : camel(word);
}

bool is_numbers(const Type& type) {
    return type.kind == Kind::List && type.of[0].kind == Kind::Number;
}

std::string either(std::span<const std::string> choices) {
    return choices.size() == 1 ? choices[0]
                               : fmt("EitherType<{}, {}>", choices[0], either(choices.subspan(1)));
}

std::string union_type(const Type& type, Way way) {
    // A vector converts from an array by itself, though not inside an EitherType.
    if (type.of.size() == 2 && is_vector(type.of[0].name) && is_numbers(type.of[1]))
        return std::string(type.of[0].name);
    // Given several kinds of array, Haxe would hold an array literal to just one of them.
    const bool any_array = std::ranges::count(type.of, Kind::List, &Type::kind) > 1;
    const std::string array = way == Way::In ? "Array<Dynamic>" : "Array<Float>";
    std::vector<std::string> choices;
    for (const Type& each : type.of) {
        const std::string choice = any_array && each.kind == Kind::List ? array : haxe_type(each, way);
        if (std::ranges::count(choices, choice) == 0) choices.push_back(choice);
    }
    if (std::ranges::count(choices, "Float") > 0) std::erase(choices, "Int");
    return either(choices);
}

std::string function_type(const Type& type) {
    const std::string parameters =
        join(type.of, ", ", [](const Type& each) { return haxe_type(each, Way::Out); });
    // Haxe can't leave out an argument that it has no use for.
    if (parameters == "Dynamic") return "EitherType<() -> Void, Dynamic -> Void>";
    return fmt("({}) -> Void", parameters);
}

} // namespace

std::string camel(std::string_view name) {
    std::string text;
    for (std::size_t i = 0; i < name.size(); ++i)
        if (name[i] == '_' && i > 0 && i + 1 < name.size())
            text += static_cast<char>(std::toupper(name[++i]));
        else
            text += name[i];
    return text;
}

std::string upper_camel(std::string_view name) {
    std::string text = camel(name);
    text[0] = static_cast<char>(std::toupper(text[0]));
    return text;
}

std::string module_class(std::string_view module) {
    if (module.empty()) return "Molt";
    return module == "math" ? "MathTools" : upper_camel(module); // which mustn't hide Haxe's own Math
}

std::string enum_value(std::string_view choice, std::string_view value) {
    // No name can be "2d". And once imported, a value called Array, World or Window would hide that class.
    if (choice == "TextureKind") return "Texture" + upper_camel(value);
    if (choice == "Space" || choice == "ParticleSpace") return upper_camel(value) + "Space";
    return upper_camel(value) + (choice == "Host" ? "Host" : "");
}

std::string comment(std::string_view doc) {
    std::string text;
    for (std::size_t at = 0; at < doc.size();) {
        std::size_t end = at;
        while (end < doc.size() && is_word(doc[end])) ++end;
        if (end > at) {
            text += doc_word(doc.substr(at, end - at), doc.substr(0, at), doc.substr(end));
            at = end;
        } else {
            const char mark = doc[at++];
            text += mark == '{' ? '[' : mark == '}' ? ']' : mark;
        }
    }
    return fmt("/** {} **/\n", text);
}

bool is_vector(std::string_view name) {
    return std::ranges::count(vector_types, name, &VectorType::name) > 0;
}

std::string haxe_type(const Type& type, Way way) {
    switch (type.kind) {
    case Kind::Any:
    case Kind::Generic: return "Dynamic";
    case Kind::Boolean: return "Bool";
    case Kind::Integer: return "Int";
    case Kind::Number: return "Float";
    case Kind::String: return "String";
    case Kind::Function: return function_type(type);
    case Kind::Named: return std::string(type.name);
    case Kind::List:
        if (way == Way::In && is_numbers(type)) return "Numbers";
        return fmt("Array<{}>", haxe_type(type.of[0], way));
    case Kind::ByName: return fmt("EitherType<Dynamic<{0}>, Map<String, {0}>>", haxe_type(type.of[0], way));
    case Kind::Union: return union_type(type, way);
    }
    return {};
}

std::string nullable_type(const Type& type, Way way) {
    const std::string plain = haxe_type(type, way);
    return type.optional && plain != "Dynamic" ? fmt("Null<{}>", plain) : plain;
}

} // namespace molt::tools::externs
