#pragma once

#include <string_view>
#include <vector>

namespace molt::lua {

struct Token {
    enum class Kind { Word, Number, String, Symbol };

    Kind kind = Kind::Symbol;
    std::string_view text; ///< In the source. A string keeps its quotes.
    int line = 1;

    friend bool operator==(const Token& token, std::string_view text) { return token.text == text; }
};

/// Splits Lua source, dropping comments. It finds no errors: that is for Lua's compiler.
[[nodiscard]] std::vector<Token> tokenize(std::string_view source);

/// Whether it is spelt as a name is, and so can follow a dot in a path that is shown.
[[nodiscard]] bool is_name(std::string_view text);

/// 1 for a word that opens a block, -1 for one that closes it, or 0.
[[nodiscard]] int block_change(const Token& token);

/// The literal, as written, that `source` gives the field `name` of the table that it returns; or "".
/// It lets a top level use the settings that it is about to return.
[[nodiscard]] std::string_view literal_setting(std::string_view source, std::string_view name);

} // namespace molt::lua
