#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace molt::gpu {

struct Token {
    enum class Kind { Word, Number, Symbol, End };

    Kind kind = Kind::End;
    std::string_view text;

    bool operator==(std::string_view other) const { return text == other; }
};

/// Splits any text by WGSL's rules, which also do for preprocessed GLSL, and adds an `End`. A `>` is always a
/// token alone, since it may close a template list.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text);

/// Only what WGSL itself declares takes a template list, so `a < b` needs no looking ahead.
[[nodiscard]] bool takes_templates(std::string_view name);

/// The index of the bracket that closes the one at `open`, or else of the `End`.
[[nodiscard]] std::size_t closing(std::span<const Token> tokens, std::size_t open);

/// The index of the token whose text is `token`, which is a view into the same source.
[[nodiscard]] std::size_t index_of(std::span<const Token> tokens, std::string_view token);

/// The text of `token`, joined with the next if the two are `>>` or `>=`.
[[nodiscard]] std::string_view operator_at(const Token* token);

/// As in C, from 1 for `||`; 0 for what is no binary operator.
[[nodiscard]] int precedence(std::string_view symbol);

/// Changes to the tokens of a text that leave what is between them, and so its lines, as they are.
class TokenEdits {
public:
    TokenEdits(std::string_view text, std::span<const Token> tokens) : text_(text), tokens_(tokens) {}

    /// What the token at `index` will be written as.
    std::string& operator[](std::size_t index) {
        return edits_.try_emplace(index, tokens_[index].text).first->second;
    }

    [[nodiscard]] std::string result() const;

private:
    std::string_view text_;
    std::span<const Token> tokens_;
    std::map<std::size_t, std::string> edits_;
};

} // namespace molt::gpu
