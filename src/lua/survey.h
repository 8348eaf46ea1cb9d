#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace molt::lua {

/// What a script's text shows, without running it.
struct Survey {
    struct Mention {
        std::string text;
        int line = 0;
    };

    std::vector<Mention> strings;  ///< Its quoted literals, as written between the quotes.
    std::vector<Mention> required; ///< Those of them that are given straight to `require`.
    std::vector<Mention> fields;   ///< `a.b` and `a["b"]` are both "a.b"; `f().b` is ").b".
};

/// Takes the file's bytes. A syntax error throws a `ScriptError`.
[[nodiscard]] Survey survey(std::string_view path, std::string_view bytes);

} // namespace molt::lua
