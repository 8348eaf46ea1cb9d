// The functions that a program adds: their names, and their place in the reference.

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

/// The names `given`, with commas between, or if there are none, `stem` with a number for each.
std::string name_list(std::span<const std::string_view> given, std::size_t count, std::string_view what,
                      std::string_view stem) {
    if (!given.empty() && given.size() != count)
        fail("it names {} {}{}, and the function has {}", given.size(), what, given.size() == 1 ? "" : "s",
             count);
    std::ranges::for_each(given, check_name);
    std::string list;
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) list += ", ";
        list += given.empty() ? stem : given[i];
        if (given.empty() && count > 1) list += std::to_string(i + 1);
    }
    return list;
}

std::string full_signature(const api::Names& names, const detail::Function& function) {
    check_name(names.call);
    const std::string parameters =
                          name_list(names.parameters, function.parameters.size(), "parameter", "value"),
                      results = name_list(names.results, function.results.size(), "result", "result");
    return fmt("{}({}){}{}", names.call, parameters, results.empty() ? "" : " -> ", results);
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
        const api::Names names(signature);
        for (const detail::Function& known : state_->functions)
            if (api::Names(known.signature).call == names.call) fail("molt.app already has {}", names.call);
        function.signature = full_signature(names, function);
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
