#include "hosts/terminal/parser.h"

#include "core/utf8.h"
#include "hosts/terminal/key_codes.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace molt::terminal {
namespace {

constexpr char escape = '\33';
/// With the 33 ms between a 30 Hz game's updates, Escape is seen within 50.
constexpr double escape_patience = 0.010, sequence_patience = 0.5;
constexpr std::size_t longest_sequence = 256;
constexpr int largest_number = 0x110000;

/// The numbers of a control sequence, like 97:65;2.
class Numbers {
public:
    explicit Numbers(std::string_view text) {
        for (const char c : text) {
            if (c == ';') fields_.push_back({0});
            if (c == ':') fields_.back().push_back(0);
            int& last = fields_.back().back();
            if (c >= '0' && c <= '9') last = std::min(last * 10 + (c - '0'), largest_number);
        }
    }

    /// 0 for one that is left out.
    [[nodiscard]] int at(std::size_t field, std::size_t part = 0) const {
        return field < fields_.size() && part < fields_[field].size() ? fields_[field][part] : 0;
    }

private:
    std::vector<std::vector<int>> fields_{std::vector<int>{0}};
};

void add(KeyReport key, std::vector<Report>& out) {
    if (key.usage != 0 || !key.text.empty()) out.emplace_back(std::move(key));
}

KeyReport with_alt(char c) {
    const KeyReport key = key_of_character(static_cast<char32_t>(c));
    return {key.usage, key.modifiers | alt_bit};
}

MouseReport mouse_report(int code, int column, int row, bool down) {
    constexpr int moved = 32, wheel = 64, extra = 128;
    constexpr std::array<std::pair<int, int>, 4> turns{{{0, 1}, {0, -1}, {-1, 0}, {1, 0}}};
    MouseReport report{std::max(column - 1, 0), std::max(row - 1, 0)};
    const int which = code & 3;
    if (code & moved) return report;
    if (code & wheel) {
        if (down) std::tie(report.wheel_right, report.wheel_away) = turns.at(static_cast<std::size_t>(which));
    } else if (which < (code & extra ? 2 : 3)) {
        report.button = static_cast<MouseButton>(code & extra ? which + 3 : which);
        report.down = down;
    }
    return report;
}

/// kitty's ESC [ key:shifted:base ; modifiers:action ; text u, where base is the key on a US keyboard.
KeyReport kitty_key(const Numbers& numbers) {
    KeyReport key = key_of_code(numbers.at(0));
    key.labelled = key.usage;
    if (numbers.at(0, 2) != 0) {
        key.usage = key_of_code(numbers.at(0, 2)).usage;
        key.modifiers = 0; // AZERTY's & needs no shift
    }
    if (key.labelled == 0) key.labelled = key.usage;
    if (numbers.at(0, 1) != 0) key.text = key_of_code(numbers.at(0, 1)).text;
    return key;
}

KeyReport sequence_key(const Numbers& numbers, char last) {
    KeyReport key = last == 'u'   ? kitty_key(numbers)
                    : last == '~' ? key_of_number(numbers.at(0))
                                  : key_of_letter(last);
    key.sequence = true;
    key.modifiers |= std::max(numbers.at(1) - 1, 0) & modifier_bits;
    if (numbers.at(1, 1) == 2) key.action = KeyReport::Action::Repeat;
    if (numbers.at(1, 1) == 3) key.action = KeyReport::Action::Release;
    if ((key.modifiers & ~shift_bit) != 0 || numbers.at(2) != 0) key.text.clear();
    for (std::size_t i = 0; last == 'u' && is_text(numbers.at(2, i)); ++i)
        append_character(key.text, static_cast<char32_t>(numbers.at(2, i)));
    if (key.action == KeyReport::Action::Release) key.text.clear();
    return key;
}

/// `body` is what lies between ESC [ and the last byte.
void read_sequence(std::string_view body, char last, std::vector<Report>& out) {
    const Numbers numbers(body);
    if (body.starts_with('<')) {
        if (last == 'M' || last == 'm')
            out.emplace_back(mouse_report(numbers.at(0), numbers.at(1), numbers.at(2), last == 'M'));
    } else if (body.starts_with('?')) {
        if (last == 'u') out.emplace_back(KeyboardFlags{numbers.at(0)});
        if (last == 'c') out.emplace_back(Receipt());
    } else if (body == "[") { // Linux's console
        if (last >= 'A' && last <= 'E') add(key_of_number(11 + last - 'A'), out);
    } else if (body.empty() && last == 'O') {
        out.emplace_back(FocusLost());
    } else if (body.empty() && last == 'I') {
        out.emplace_back(FocusGained());
    } else if (body.find_first_not_of("0123456789:;") == std::string_view::npos) {
        add(sequence_key(numbers, last), out);
    }
}

std::size_t utf8_length(unsigned char first) {
    return first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1;
}

} // namespace

void Parser::feed(std::string_view bytes, std::vector<Report>& out) {
    for (const char byte : bytes)
        while (!take(byte, out)) give_up(out);
}

std::optional<double> Parser::patience() const {
    if (begun_.empty()) return std::nullopt;
    return begun_ == "\33" ? escape_patience : sequence_patience;
}

void Parser::give_up(std::vector<Report>& out) {
    if (begun_ == "\33") add(key_of_character(escape), out);
    if (begun_ == "\33[" || begun_ == "\33O") add(with_alt(begun_[1]), out);
    begun_.clear();
}

bool Parser::take(char byte, std::vector<Report>& out) {
    const auto value = static_cast<unsigned char>(byte);
    if (begun_.starts_with(escape)) return take_in_sequence(byte, out);
    if (!begun_.empty() && (value & 0xc0) != 0x80) return false;
    begun_ += byte;
    if (byte == escape || begun_.size() < utf8_length(static_cast<unsigned char>(begun_[0]))) return true;
    std::size_t offset = 0;
    if (const char32_t c = next_character(begun_, offset); c != replacement_character)
        add(key_of_character(c), out);
    begun_.clear();
    return true;
}

bool Parser::take_in_sequence(char byte, std::vector<Report>& out) {
    const auto value = static_cast<unsigned char>(byte);
    if (begun_.starts_with("\33[M")) { // three bytes follow, each a number plus 32
        begun_ += byte;
        if (begun_.size() < 6) return true;
        const auto number = [&](std::size_t at) {
            return std::max(static_cast<unsigned char>(begun_[at]) - 32, 0);
        };
        MouseReport report = mouse_report(number(3), number(4), number(5), true);
        if (report.button) last_button_ = report.button;
        if ((number(3) & 0xe3) == 3) report.button = std::exchange(last_button_, std::nullopt);
        out.emplace_back(report);
    } else if (byte == escape || value > 0x7f || (begun_.size() > 1 && (value < ' ' || value == 0x7f))) {
        return false;
    } else if (begun_.size() == 1
                   ? byte == '[' || byte == 'O'
                   : (value < '@' && byte != '$') || (begun_ == "\33[" && (byte == '[' || byte == 'M'))) {
        if (begun_.size() < longest_sequence) begun_ += byte;
        return true;
    } else if (begun_.size() == 1) {
        add(with_alt(byte), out);
    } else if (begun_[1] == 'O') {
        const KeyReport key = key_of_letter(byte);
        add(key.usage != 0 ? key : key_of_keypad(byte), out);
    } else if (begun_.size() < longest_sequence) {
        read_sequence(std::string_view(begun_).substr(2), byte, out);
    }
    begun_.clear();
    return true;
}

} // namespace molt::terminal
