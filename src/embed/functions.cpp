// The functions that a program adds: their names, and their place in the reference.

#include "core/utf8.h"
#include "embed/state.h"
#include "tools/api_docs.h"

namespace molt::v1 {
namespace {

constexpr std::array<std::string_view, 23> keywords{
    "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "global", "goto", "if",
    "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until",  "while"};

void check_name(std::string_view name) {
    constexpr std::string_view digits = "0123456789",
                               allowed = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (name.empty() || name.find_first_of(digits) == 0 ||
        name.find_first_not_of(allowed) != std::string_view::npos)
        fail("\"{}\" isn't a name; one has letters, digits and _, and doesn't start with a digit", name);
    if (std::ranges::find(keywords, name) != keywords.end()) fail("\"{}\" is a keyword of Lua", name);
}

bool is_utf8(std::string_view text) {
    std::string decoded;
    for (std::size_t offset = 0; offset < text.size();)
        append_character(decoded, next_character(text, offset));
    return decoded == text;
}

std::string_view without_spaces(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

std::vector<std::string> names_in(std::string_view list) {
    std::vector<std::string> names;
    if (without_spaces(list).empty()) return names;
    for (std::size_t from = 0; from <= list.size();) {
        const std::size_t to = std::min(list.find(',', from), list.size());
        const std::string_view name = without_spaces(list.substr(from, to - from));
        check_name(name);
        if (std::ranges::find(names, name) != names.end()) fail("it names \"{}\" twice", name);
        names.emplace_back(name);
        from = to + 1;
    }
    return names;
}

/// The list `given`, checked and evenly spaced, or if there is none, `stem` with a number for each name.
std::string name_list(std::optional<std::string_view> given, std::size_t count, std::string_view what,
                      std::string_view stem) {
    const std::vector<std::string> names = names_in(given.value_or(""));
    if (given && names.size() != count)
        fail("it names {} {}{}, and the function has {}", names.size(), what, names.size() == 1 ? "" : "s",
             count);
    std::string list;
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) list += ", ";
        list += given ? names[i] : stem;
        if (!given && count > 1) list += std::to_string(i + 1);
    }
    return list;
}

/// Stricter than `api::Names`, so that what is refused today can be given a meaning.
std::string full_signature(std::string_view given, const detail::Function& function) {
    std::optional<std::string_view> parameters, results;
    if (const std::size_t arrow = given.find("->"); arrow != std::string_view::npos) {
        results = given.substr(arrow + 2);
        given = given.substr(0, arrow);
    }
    given = without_spaces(given);
    if (const std::size_t open = given.find('('); open != std::string_view::npos) {
        if (!given.ends_with(')')) fail("a signature is like \"name(a, b) -> result\"");
        parameters = given.substr(open + 1, given.size() - open - 2);
        given = without_spaces(given.substr(0, open));
    }
    check_name(given);
    const std::string in = name_list(parameters, function.parameters.size(), "parameter", "value"),
                      out = name_list(results, function.results.size(), "result", "result");
    return fmt("{}({}){}{}", given, in, out.empty() ? "" : " -> ", out);
}

api::Type described(const detail::Type& type) {
    using From = detail::Type::Kind;
    using To = api::Type::Kind;
    switch (type.kind) {
    case From::Boolean: return {To::Boolean};
    case From::Integer: return {To::Integer};
    case From::Number: return {To::Number};
    case From::String: return {To::String};
    case From::List: return {.kind = To::List, .of = {described(*type.inner)}};
    case From::Optional: break;
    }
    api::Type inner = described(*type.inner);
    inner.optional = true;
    return inner;
}

std::vector<api::Variable> variables(std::span<const std::string_view> names,
                                     std::span<const detail::Type> types) {
    std::vector<api::Variable> all;
    all.reserve(types.size());
    for (std::size_t i = 0; i < types.size(); ++i) all.push_back({names[i], described(types[i])});
    return all;
}

/// It points into `functions`.
api::Scope module_of(std::span<const detail::Function> functions) {
    api::Scope scope{"app", "The functions of the program that this game runs in."};
    for (const detail::Function& function : functions) {
        const api::Names names(function.signature);
        scope.functions.push_back(
            {names.call, function.doc, function.acts ? api::Effect::Acts : api::Effect::Reads,
             variables(names.parameters, function.parameters), variables(names.results, function.results)});
    }
    return scope;
}

} // namespace

void Engine::add_wrapped(std::string_view signature, std::string_view doc, bool acts,
                         detail::Function function) {
    try {
        if (state_->started()) fail("the engine has started; add functions before that");
        if (!function.body) fail("the function is null");
        if (!is_utf8(doc)) fail("its doc isn't UTF-8");
        function.signature = full_signature(signature, function);
        const api::Names names(function.signature);
        for (const detail::Function& known : state_->functions)
            if (api::Names(known.signature).call == names.call) fail("molt.app already has {}", names.call);
    } catch (const molt::Error& error) {
        throw Error(fmt("can't add \"{}\": {}", signature, std::string_view(error.what())));
    }
    function.doc = doc;
    // In a stub, a second line would be code.
    std::ranges::replace_if(function.doc, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    function.acts = acts;
    state_->functions.push_back(std::move(function));
}

std::string Engine::api(ApiFormat format) const {
    api::Schema schema = api::describe();
    if (!state_->functions.empty()) schema.modules.push_back(module_of(state_->functions));
    if (format == ApiFormat::Json) return tools::api_as_json(schema);
    return format == ApiFormat::Html ? tools::api_as_html(schema) : tools::api_as_lua(schema);
}

} // namespace molt::v1
