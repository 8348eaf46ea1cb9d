#include "media/sound/containers.h"

#include "core/bytes.h"

#include <algorithm>
#include <array>

namespace molt {
namespace {

std::string_view wav_flaw(std::string_view file) {
    // A writer that can't go back, as to a pipe, states a huge size. Some others count their header in.
    constexpr std::uint32_t unknown = 0x7f00'0000, header = 64;
    const WavChunk data = wav_chunk(file, "data");
    return data.stated_size < unknown && data.stated_size > data.body.size() + header ? cut_short : "";
}

std::string_view ogg_flaw(std::string_view file) {
    constexpr std::size_t header = 27;
    constexpr unsigned first_page = 2, last_page = 4;
    unsigned flags = first_page;
    while (file.size() >= header && file.starts_with("OggS")) {
        const std::size_t laces = static_cast<std::uint8_t>(file[header - 1]);
        std::size_t size = header + laces;
        for (const char lace : file.substr(header, laces)) size += static_cast<std::uint8_t>(lace);
        if (size > file.size()) return cut_short;
        const unsigned next = static_cast<std::uint8_t>(file[5]);
        if ((next & first_page) && !(flags & first_page)) return several_joined;
        flags = next;
        file.remove_prefix(size);
    }
    if (flags & last_page) return "";
    return file.find("OggS", 1) == std::string_view::npos ? cut_short : damaged_within;
}

} // namespace

WavChunk wav_chunk(std::string_view file, std::string_view name) {
    constexpr std::size_t header = 8;
    if (!file.starts_with("RIFF")) return {};
    for (std::uint64_t at = 12; at + header <= file.size();) {
        const std::string_view rest = file.substr(static_cast<std::size_t>(at));
        const std::uint32_t size = little_endian(rest.substr(4, 4));
        if (rest.starts_with(name)) return {rest.substr(header, size), size};
        at += header + std::uint64_t{size} + size % 2;
    }
    return {};
}

bool is_rare_wav(std::string_view file) {
    constexpr std::size_t extended_at = 24;
    constexpr std::array<std::uint32_t, 6> common{1, 2, 3, 6, 7, 0x11};
    std::string_view format = wav_chunk(file, "fmt ").body;
    if (format.starts_with("\xfe\xff")) format.remove_prefix(std::min(extended_at, format.size()));
    return !format.empty() && std::ranges::count(common, little_endian(format.substr(0, 2))) == 0;
}

std::string_view container_flaw(std::string_view file) {
    return file.starts_with("OggS") ? ogg_flaw(file) : wav_flaw(file);
}

} // namespace molt
