#include "core/utf8.h"

#include <array>
#include <bit>

namespace molt {
namespace {

bool is_surrogate(char32_t c) {
    return c >= 0xd800 && c < 0xe000;
}

std::string decode_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        const unsigned first = static_cast<unsigned char>(bytes[at]);
        const unsigned second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t c = unit(at);
        if ((c & 0xfc00) == 0xd800 && at + 3 < bytes.size() && (unit(at + 2) & 0xfc00) == 0xdc00) {
            at += 2;
            c = 0x10000 + ((c & 0x3ff) << 10 | (unit(at) & 0x3ff));
        }
        append_character(text, is_surrogate(c) ? replacement_character : c);
    }
    return text;
}

} // namespace

char32_t next_character(std::string_view text, std::size_t& offset) {
    const auto lead = static_cast<unsigned char>(text[offset++]);
    if (lead < 0x80) return lead;
    const auto trailing = static_cast<std::size_t>(std::countl_one(lead) - 1);
    if (trailing < 1 || trailing > 3 || offset + trailing > text.size()) return replacement_character;
    char32_t c = lead & (0x3fu >> trailing);
    for (std::size_t i = 0; i < trailing; ++i) {
        const auto byte = static_cast<unsigned char>(text[offset + i]);
        if ((byte & 0xc0) != 0x80) return replacement_character;
        c = c << 6 | (byte & 0x3fu);
    }
    constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
    if (c < smallest[trailing] || c > 0x10ffff || is_surrogate(c)) return replacement_character;
    offset += trailing;
    return c;
}

void append_character(std::string& text, char32_t c) {
    if (c < 0x80) {
        text += static_cast<char>(c);
        return;
    }
    const int trailing = 1 + static_cast<int>(c >= 0x800) + static_cast<int>(c >= 0x10000);
    text += static_cast<char>((0xff80u >> trailing) | (c >> (6 * trailing)));
    for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((c >> (6 * i)) & 0x3f));
}

std::string decode_text_file(std::string_view bytes) {
    if (bytes.starts_with("\xef\xbb\xbf")) return std::string(bytes.substr(3));
    if (bytes.starts_with("\xff\xfe")) return decode_utf16(bytes.substr(2), false);
    if (bytes.starts_with("\xfe\xff")) return decode_utf16(bytes.substr(2), true);
    return std::string(bytes);
}

std::filesystem::path to_path(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

} // namespace molt
