#include "tools/rgss/signature.h"

#include "core/error.h"
#include "tools/reference_page.h"

#include <algorithm>
#include <functional>

namespace molt::tools::rgss_api {
namespace {

std::string name_form(Form& form, std::string_view signature) {
    const std::size_t open = signature.find('('), close = signature.rfind(')');
    if (open == std::string_view::npos || close == std::string_view::npos) return "it has no brackets";
    const std::vector<Parameter> named = parameters_in(signature.substr(open + 1, close - open - 1));
    if (named.size() != form.parameters.size())
        return fmt("it names {} parameters, and its body takes {}", named.size(), form.parameters.size());
    std::string misfit;
    for (std::size_t i = 0; i < named.size(); ++i) {
        Parameter& parameter = form.parameters[i];
        parameter.name = named[i].name;
        parameter.usual = named[i].usual;
        if (parameter.optional != named[i].optional)
            misfit = fmt("\"{}\" is optional in only one of the signature and the body", parameter.name);
    }
    const std::string_view result = signature.substr(close + 1);
    if (result.empty() != (form.result == "nil"))
        misfit = "only one of the signature and the body has a result";
    if (result == " -> self") form.result = "self";
    return misfit;
}

} // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') quoted = !quoted;
        if (quoted) continue;
        // In "Array<A | B>", but not in "->" or an operator's name.
        if (text[at] == '(' || text[at] == '[' || text.substr(0, at + 1).ends_with("Array<")) ++depth;
        if (text[at] == ')' || text[at] == ']' || (text[at] == '>' && depth > 0)) --depth;
        if (depth > 0 || at < start || !text.substr(at).starts_with(separator)) continue;
        parts.push_back(text.substr(start, at - start));
        start = at + separator.size();
    }
    if (!text.empty()) parts.push_back(text.substr(start));
    return parts;
}

std::vector<Parameter> parameters_in(std::string_view list) {
    std::vector<Parameter> parameters;
    for (const std::string_view item : split(list, ", ")) {
        constexpr std::string_view sign = " = ";
        const std::size_t end = item.find(sign);
        Parameter& parameter = parameters.emplace_back(Parameter{std::string(item.substr(0, end))});
        parameter.optional = end != std::string_view::npos;
        if (parameter.optional) parameter.usual = item.substr(end + sign.size());
    }
    return parameters;
}

std::string name_parameters(std::vector<Form>& forms, std::string_view signature) {
    const std::vector<std::string_view> parts = split(signature, " | ");
    if (parts.size() != forms.size()) return fmt("it has {} forms and {} bodies", parts.size(), forms.size());
    std::string misfit;
    for (std::size_t i = 0; i < forms.size(); ++i)
        if (std::string own = name_form(forms[i], parts[i]); !own.empty()) misfit = std::move(own);
    return misfit;
}

std::string union_of(const std::vector<std::string>& types) {
    std::vector<std::string_view> choices;
    for (const std::string& type : types)
        for (const std::string_view choice : split(type, " | "))
            if (std::ranges::count(choices, choice) == 0) choices.push_back(choice);
    std::ranges::stable_partition(choices, [](std::string_view choice) { return choice != "nil"; });
    return join(choices, " | ", std::identity());
}

} // namespace molt::tools::rgss_api
