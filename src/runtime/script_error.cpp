#include "runtime/script_error.h"

namespace molt {

ScriptError ScriptError::from(const Error& error) {
    const auto* script = dynamic_cast<const ScriptError*>(&error);
    return script ? *script : ScriptError(error.what());
}

void ScriptError::show_line(std::string_view source, int line) {
    constexpr std::size_t longest = 200;
    for (int at = 1; at < line; ++at) {
        const std::size_t end = source.find('\n');
        if (end == std::string_view::npos) return;
        source.remove_prefix(end + 1);
    }
    source = source.substr(0, source.find_first_of("\r\n"));
    const std::size_t start = source.find_first_not_of(" \t");
    if (start != std::string_view::npos) excerpt = fmt("{} | {}", line, source.substr(start, longest));
}

std::string ScriptError::report() const {
    std::string text = what();
    if (!excerpt.empty()) text += "\n  " + excerpt;
    if (!traceback.empty()) text += "\n" + traceback;
    return text;
}

} // namespace molt
