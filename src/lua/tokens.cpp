#include "lua/tokens.h"

#include "core/memory.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>

namespace molt::lua {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_word(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The length of the [==[ ... ]==] that `rest` starts with, or 0.
std::size_t long_bracket(std::string_view rest) {
    if (!rest.starts_with('[')) return 0;
    const std::size_t second = rest.find_first_not_of('=', 1);
    if (second == none || rest[second] != '[') return 0;
    const std::string closing = "]" + std::string(second - 1, '=') + "]";
    const std::size_t end = rest.find(closing, second);
    return end == none ? rest.size() : end + closing.size();
}

std::size_t quoted(std::string_view rest) {
    std::size_t at = 1;
    while (at < rest.size() && rest[at] != rest[0]) at += rest[at] == '\\' ? 2 : 1;
    return std::min(at + 1, rest.size());
}

std::size_t comment(std::string_view rest) {
    const std::size_t block = long_bracket(rest.substr(2));
    return block ? block + 2 : std::min(rest.find_first_of("\r\n"), rest.size());
}

Token next_token(std::string_view rest) {
    using Kind = Token::Kind;
    if (is_word(rest[0])) {
        const bool number = is_digit(rest[0]);
        std::size_t end = 1;
        while (end < rest.size() && (is_word(rest[end]) || (number && rest[end] == '.'))) ++end;
        return {number ? Kind::Number : Kind::Word, rest.substr(0, end)};
    }
    if (rest[0] == '"' || rest[0] == '\'') return {Kind::String, rest.substr(0, quoted(rest))};
    if (const std::size_t length = long_bracket(rest)) return {Kind::String, rest.substr(0, length)};
    constexpr std::array<std::string_view, 7> long_symbols{"...", "..", "::", "==", "~=", "<=", ">="};
    for (const std::string_view symbol : long_symbols)
        if (rest.starts_with(symbol)) return {Kind::Symbol, rest.substr(0, symbol.size())};
    return {Kind::Symbol, rest.substr(0, 1)};
}

/// The literal after `name =` directly inside the table constructor that `tokens` starts with.
std::string_view field_of(std::span<const Token> tokens, std::string_view name) {
    int depth = 0;
    for (std::size_t i = 0; i + 3 < tokens.size(); ++i) {
        depth += block_change(tokens[i]) + (tokens[i] == "{" ? 1 : 0) - (tokens[i] == "}" ? 1 : 0);
        if (depth <= 0) break;
        const Token& after = tokens[i + 3];
        if (depth == 1 && tokens[i] == name && tokens[i + 1] == "=" &&
            (after == "," || after == ";" || after == "}"))
            return tokens[i + 2].text;
    }
    return {};
}

} // namespace

std::vector<Token> tokenize(std::string_view source) {
    std::vector<Token> tokens;
    for (int line = 1; !source.empty();) {
        std::size_t length = 1;
        if (source.starts_with("--")) {
            length = comment(source);
        } else if (static_cast<unsigned char>(source[0]) > ' ') {
            check_growth(tokens);
            tokens.push_back(next_token(source));
            tokens.back().line = line;
            length = tokens.back().text.size();
        }
        line += static_cast<int>(std::ranges::count(source.substr(0, length), '\n'));
        source.remove_prefix(length);
    }
    return tokens;
}

bool is_name(std::string_view text) {
    return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_word);
}

int block_change(const Token& token) {
    if (token.kind != Token::Kind::Word) return 0;
    if (token == "function" || token == "do" || token == "if" || token == "repeat") return 1;
    return token == "end" || token == "until" ? -1 : 0;
}

std::string_view literal_setting(std::string_view source, std::string_view name) {
    const std::vector<Token> all = tokenize(source);
    std::vector<std::span<const Token>> statements; // the rest of the file, from each token at file level
    int depth = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (depth == 0) statements.push_back(std::span(all).subspan(i));
        depth += block_change(all[i]);
    }
    const auto last =
        std::ranges::find_if(statements, [](auto rest) { return rest.size() > 1 && rest[0] == "return"; });
    if (last == statements.end()) return {};
    const std::string_view table = (*last)[1].text;
    if (table == "{") return field_of(last->subspan(1), name);

    std::string_view found;
    for (const std::span<const Token> rest : statements) {
        if (rest.size() < 6 || rest[0] != table) continue;
        if (rest[1] == "=" && rest[2] == "{") found = field_of(rest.subspan(2), name);
        if (rest[1] == "." && rest[2] == name && rest[3] == "=" && rest[5].kind == Token::Kind::Word)
            found = rest[4].text;
    }
    return found;
}

} // namespace molt::lua
