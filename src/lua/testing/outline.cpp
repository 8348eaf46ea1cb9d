#include "lua/testing/outline.h"

#include "core/error.h"
#include "lua/compile.h"
#include "lua/tokens.h"

#include <algorithm>

namespace molt::lua {

Outline Outline::of(std::string_view path, std::string_view bytes) {
    const std::string source = script_text(bytes);
    const std::vector<Token> tokens = tokenize(source);
    Outline outline{!tokens.empty(), source.find("molt.test") != std::string::npos};
    for (std::size_t i = 1; i < tokens.size() && !outline.uncalled_test; ++i) {
        const std::string_view name = tokens[i].text;
        if (tokens[i - 1] == "function" && name.starts_with("test") &&
            std::ranges::count(tokens, name, &Token::text) == 1)
            outline.uncalled_test = fmt("{}:{}: nothing calls {}; declare it with molt.test(name, fn)", path,
                                        tokens[i].line, name);
    }
    return outline;
}

} // namespace molt::lua
