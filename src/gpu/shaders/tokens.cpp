#include "gpu/shaders/tokens.h"

#include "gpu/shaders/strings.h"

#include <array>

namespace molt::gpu {
namespace {

// Each of these gives the length of what `text` starts with, or 0.

std::size_t line_break(std::string_view text) {
    if (text[0] >= '\n' && text[0] <= '\r') return 1;
    if (text.starts_with("\xc2\x85")) return 2;
    return text.starts_with("\xe2\x80\xa8") || text.starts_with("\xe2\x80\xa9") ? 3 : 0;
}

std::size_t blank(std::string_view text) {
    if (text[0] == ' ' || text[0] == '\t') return 1;
    return text.starts_with("\xe2\x80\x8e") || text.starts_with("\xe2\x80\x8f") ? 3 : line_break(text);
}

std::size_t comment(std::string_view text) {
    std::size_t at = 2;
    if (text.starts_with("//")) {
        while (at < text.size() && line_break(text.substr(at)) == 0) ++at;
        return at;
    }
    if (!text.starts_with("/*")) return 0;
    for (int open = 1; open > 0 && at < text.size();) {
        const std::string_view pair = text.substr(at, 2);
        const int change = pair == "/*" ? 1 : pair == "*/" ? -1 : 0;
        open += change;
        at += change == 0 ? 1 : 2;
    }
    return at;
}

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

std::size_t word(std::string_view text) {
    std::size_t at = 0;
    while (at < text.size() && (is_letter(text[at]) || is_digit(text[at])) && blank(text.substr(at)) == 0)
        ++at;
    return at;
}

std::size_t number(std::string_view text) {
    if (!is_digit(text[0]) && !(text.size() > 1 && text[0] == '.' && is_digit(text[1]))) return 0;
    const char exponent = text.starts_with("0x") || text.starts_with("0X") ? 'p' : 'e';
    std::size_t at = word(text);
    if (text.substr(at).starts_with('.')) at += 1 + word(text.substr(at + 1));
    if (at < text.size() && (text[at - 1] | 0x20) == exponent && (text[at] == '+' || text[at] == '-'))
        at += 1 + word(text.substr(at + 1));
    return at;
}

} // namespace

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    while (!text.empty()) {
        std::size_t length = std::max(blank(text), comment(text));
        if (length == 0) {
            Token::Kind kind = Token::Kind::Symbol;
            if (length = number(text); length > 0)
                kind = Token::Kind::Number;
            else if (length = word(text); length > 0)
                kind = Token::Kind::Word;
            else
                length = is_one_of(text.substr(0, 2), "<< <= == != && || ->") ? 2 : 1;
            tokens.push_back({kind, text.substr(0, length)});
        }
        text.remove_prefix(length);
    }
    tokens.push_back({Token::Kind::End, text});
    return tokens;
}

bool takes_templates(std::string_view name) {
    const bool matrix = name.size() == 6 && name.starts_with("mat") && name[4] == 'x';
    return matrix || is_one_of(name, "array atomic binding_array bitcast ptr vec2 vec3 vec4");
}

std::size_t closing(std::span<const Token> tokens, std::size_t open) {
    for (int depth = 0; tokens[open].kind != Token::Kind::End; ++open) {
        if (is_one_of(tokens[open].text, "( [ {")) ++depth;
        if (is_one_of(tokens[open].text, ") ] }") && --depth <= 0) break;
    }
    return open;
}

std::size_t index_of(std::span<const Token> tokens, std::string_view token) {
    const auto start = [](const Token& each) { return each.text.data(); };
    return static_cast<std::size_t>(std::ranges::lower_bound(tokens, token.data(), {}, start) -
                                    tokens.begin());
}

std::string_view operator_at(const Token* token) {
    if (*token != ">") return token->text;
    const bool joined =
        (token[1] == ">" || token[1] == "=") && token[1].text.data() == token->text.data() + 1;
    return joined ? std::string_view(&token->text.front(), 2) : token->text;
}

int precedence(std::string_view symbol) {
    constexpr std::array levels{"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    for (std::size_t level = 0; level < levels.size(); ++level)
        if (is_one_of(symbol, levels[level])) return static_cast<int>(level) + 1;
    return 0;
}

std::string TokenEdits::result() const {
    std::string text;
    const char* copied = text_.data();
    for (const auto& [index, edit] : edits_) {
        const std::string_view token = tokens_[index].text;
        text.append(std::string_view(copied, std::to_address(token.begin()))).append(edit);
        copied = token.data() + token.size();
    }
    return text.append(copied, text_.data() + text_.size());
}

} // namespace molt::gpu
