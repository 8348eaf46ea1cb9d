#include "gpu/shaders/clean_text.h"

#include "core/utf8.h"

namespace molt::gpu {

std::string clean_text(const std::string& raw) {
    std::string text;
    text.reserve(raw.size() + 1);
    for (std::size_t at = 0; at < raw.size();) {
        const std::size_t start = at;
        const char32_t character = next_character(raw, at);
        // Old shaders have Latin-1 in their comments.
        if (character == replacement_character || character == 0)
            text += '?';
        else if (character != '\r')
            text.append(raw, start, at - start);
        else if (raw[at] != '\n')
            text += '\n';
    }
    return text;
}

} // namespace molt::gpu
