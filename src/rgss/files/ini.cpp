#include "rgss/files/ini.h"

#include "core/error.h"
#include "core/utf8.h"
#include "rgss/files/text.h"

#include <algorithm>

namespace molt::rgss {
namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank(" \t\r\0", 4);
    const std::size_t first = text.find_first_not_of(blank);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(blank) + 1 - first);
}

} // namespace

Ini::Ini(std::string_view bytes) {
    constexpr std::size_t most_mebibytes = 16; // each line costs a hundred bytes
    if (bytes.size() > most_mebibytes << 20) fail("an ini file can have at most {} MiB", most_mebibytes);
    const std::string marked = decode_text_file(bytes);
    code_page_ = guess_code_page(marked);
    const std::string text = convert_text(marked, code_page_, "UTF-8").value_or(marked);
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        lines_.push_back(parse(rest.substr(0, end)));
        rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
    }
}

Ini::Line Ini::parse(std::string_view text) {
    Line line{.text = std::string(text)};
    text = trimmed(text);
    if (text.starts_with('[')) {
        line.kind = Line::Kind::Header;
        line.name = trimmed(text.substr(1, text.find(']') - 1));
    } else if (const std::size_t equals = text.find('=');
               equals != std::string_view::npos && !text.starts_with(';')) {
        line.kind = Line::Kind::Pair;
        line.name = trimmed(text.substr(0, equals));
        const std::string_view value = trimmed(text.substr(equals + 1));
        const bool quoted =
            value.size() > 1 && value[0] == value.back() && (value[0] == '"' || value[0] == '\'');
        line.value = quoted ? value.substr(1, value.size() - 2) : value;
    }
    return line;
}

std::pair<std::size_t, std::size_t> Ini::range_of(std::string_view section) const {
    const std::string wanted = folded(trimmed(section));
    const auto is_header = [&](std::size_t at) { return lines_[at].kind == Line::Kind::Header; };
    std::size_t first = 0;
    while (first < lines_.size() && !(is_header(first) && folded(lines_[first].name) == wanted)) ++first;
    std::size_t end = std::min(first + 1, lines_.size());
    while (end < lines_.size() && !is_header(end)) ++end;
    return {first, end};
}

std::optional<std::size_t> Ini::find(std::string_view section, std::string_view key) const {
    const std::string wanted = folded(trimmed(key));
    for (auto [at, end] = range_of(section); at < end; ++at)
        if (lines_[at].kind == Line::Kind::Pair && folded(lines_[at].name) == wanted) return at;
    return std::nullopt;
}

std::optional<std::string> Ini::get(std::string_view section, std::string_view key) const {
    const std::optional<std::size_t> at = find(section, key);
    return at ? std::optional(lines_[*at].value) : std::nullopt;
}

std::vector<std::string> Ini::sections() const {
    std::vector<std::string> names;
    for (const Line& line : lines_)
        if (line.kind == Line::Kind::Header) names.push_back(line.name);
    return names;
}

std::vector<std::string> Ini::keys(std::string_view section) const {
    std::vector<std::string> names;
    for (auto [at, end] = range_of(section); at < end; ++at)
        if (lines_[at].kind == Line::Kind::Pair) names.push_back(lines_[at].name);
    return names;
}

void Ini::set(const std::string& section, const std::optional<std::string>& key,
              const std::optional<std::string>& value) {
    const auto place = [&](std::size_t at) { return lines_.begin() + static_cast<std::ptrdiff_t>(at); };
    auto [first, end] = range_of(section);
    if (!key) {
        lines_.erase(place(first), place(end));
    } else if (const std::optional<std::size_t> at = find(section, *key)) {
        if (value)
            lines_[*at] = parse(lines_[*at].name + '=' + *value);
        else
            lines_.erase(place(*at));
    } else if (value) {
        if (first == end) {
            lines_.push_back(parse('[' + section + ']'));
            ++end;
        }
        while (trimmed(lines_[end - 1].text).empty()) --end;
        lines_.insert(place(end), parse(*key + '=' + *value));
    }
}

std::string Ini::bytes() const {
    std::string text;
    for (const Line& line : lines_) text += line.text + "\r\n";
    return convert_text(text, "UTF-8", code_page_).value_or(text);
}

} // namespace molt::rgss
