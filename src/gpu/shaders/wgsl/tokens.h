#pragma once

#include <string_view>
#include <vector>

namespace molt::gpu::wgsl {

struct Token {
    enum class Kind { Word, Number, Symbol, End };

    Kind kind = Kind::End;
    std::string_view text;

    bool operator==(std::string_view other) const { return text == other; }
};

/// Any text at all, with an `End` after it. A `>` is always a token alone, since it may close a template
/// list.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text);

} // namespace molt::gpu::wgsl
