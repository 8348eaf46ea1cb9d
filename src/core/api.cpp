#include "core/api.h"

#include <array>

namespace molt::api {
namespace {

std::vector<std::string_view> words(std::string_view text) {
    constexpr std::string_view separators = "(), ->";
    std::vector<std::string_view> found;
    for (std::size_t start = 0;
         (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
        found.push_back(text.substr(start, text.find_first_of(separators, start) - start));
        start += found.back().size();
    }
    return found;
}

} // namespace

std::string_view symbol(Operator which) {
    constexpr std::array<std::string_view, 7> symbols{"+", "-", "*", "/", "-", "==", "tostring"};
    return symbols.at(static_cast<std::size_t>(which));
}

Names::Names(std::string_view signature) : call(signature.substr(0, signature.find('('))) {
    const std::string_view rest = signature.substr(call.size());
    const std::string_view list = rest.substr(0, rest.find(')'));
    parameters = words(list);
    results = words(rest.substr(list.size()));
}

} // namespace molt::api
