#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace molt {

/// Any bytes as one word of a replay: in double quotes, with escapes.
[[nodiscard]] std::string quoted_word(std::string_view bytes);

/// Reads one line of a replay, from left to right. Each `what` names the word for an error, as in "a key".
class Words {
public:
    explicit Words(std::string_view line) : rest_(line) { skip_space(); }

    /// Whether only a comment is left, if anything.
    [[nodiscard]] bool empty() const { return rest_.empty() || rest_.front() == '#'; }
    [[nodiscard]] bool at_digit() const { return !empty() && rest_.front() >= '0' && rest_.front() <= '9'; }
    /// Takes the next word only if it is `word`, without quotes.
    bool take(std::string_view word);

    /// Quoted or not.
    [[nodiscard]] std::string text(std::string_view what);
    /// One quoted word, or else all that is left.
    [[nodiscard]] std::string phrase(std::string_view what);
    /// Gives its place among the `choices`.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> choices);
    /// For `std::int64_t`, `std::uint64_t`, `float` and `double`.
    template <class T>
    [[nodiscard]] T number(std::string_view what, T least, T most);
    /// Throws if there is more.
    void finish() const;

private:
    [[nodiscard]] std::string_view next() const { return rest_.substr(0, rest_.find_first_of(" \t#")); }
    [[nodiscard]] std::string unquote();
    void skip_space();

    std::string_view rest_;
};

} // namespace molt
