#include "media/sound/mp3_frames.h"

#include "core/bytes.h"
#include "media/sound/containers.h"

#include <algorithm>
#include <array>

namespace molt {
namespace {

/// The first four bytes of a frame of layer III.
struct Header {
    std::uint32_t bits;

    [[nodiscard]] std::uint32_t version() const {
        return bits >> 19 & 3;
    } // 3 is MPEG-1, 2 is 2, and 0 is 2.5
    [[nodiscard]] bool mono() const { return (bits >> 6 & 3) == 3; }
    /// The same for frames that can follow one another.
    [[nodiscard]] std::uint32_t kind() const { return (bits & 0xfffe'0c00) | (mono() ? 1 : 0); }

    /// Of the frame, in bytes. 0 if this is no header.
    [[nodiscard]] std::size_t size() const {
        static constexpr std::array<std::size_t, 16> mpeg1{0,   32,  40,  48,  56,  64,  80, 96,
                                                           112, 128, 160, 192, 224, 256, 320},
            later{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160};
        static constexpr std::array<std::size_t, 4> rates{44'100, 48'000, 32'000};
        const std::size_t kilobits = (version() == 3 ? mpeg1 : later)[bits >> 12 & 15];
        const std::size_t rate = rates[bits >> 10 & 3] / (version() == 0 ? 2 : 1);
        if ((bits & 0xffe6'0000) != 0xffe2'0000 || version() == 1 || kilobits == 0 || rate == 0) return 0;
        return 144'000 * kilobits / rate + (bits >> 9 & 1); // MPEG-2 halves both the rate and the frame
    }

    /// Where in the frame a Xing header would be.
    [[nodiscard]] std::size_t xing_at() const {
        if (version() == 3) return mono() ? 21 : 36;
        return mono() ? 13 : 21;
    }
};

Header header_of(std::string_view bytes) {
    return {big_endian(bytes.substr(0, 4))};
}

/// Removes and returns the whole frames of one kind that `rest` starts with, and adds them to `count`.
std::string_view take_frames(std::string_view& rest, std::uint32_t kind, std::uint32_t& count) {
    const std::string_view all = rest;
    for (Header header = header_of(rest);
         header.kind() == kind && header.size() > 0 && header.size() <= rest.size();
         header = header_of(rest)) {
        rest.remove_prefix(header.size());
        ++count;
    }
    return all.substr(0, all.size() - rest.size());
}

void set_number(std::string& bytes, std::size_t at, std::size_t value) {
    for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<char>(value >> (24 - 8 * i));
}

// A Xing header is its name, its flags, and then a number for each flag, all of four bytes.
constexpr std::uint32_t has_count = 1, has_size = 2, has_index = 4, has_quality = 8;

/// A silent frame that holds a Xing header, to go before others like `first`.
std::string xing_frame(Header first, std::uint32_t count) {
    constexpr std::uint32_t bit_rate_and_padding = 0xf200, no_checksum = 1 << 16, roomy = 9 << 12;
    const Header header{(first.bits & ~bit_rate_and_padding) | no_checksum | roomy};
    std::string frame(header.size(), '\0');
    set_number(frame, 0, header.bits);
    frame.replace(header.xing_at(), 4, "Xing");
    set_number(frame, header.xing_at() + 4, has_count);
    set_number(frame, header.xing_at() + 8, count);
    return frame;
}

/// Mends the Xing header, which also holds the encoder's padding, or else adds one.
void state_count(Mp3Frames& frames, std::uint32_t count) {
    const Header first = header_of(frames.bytes);
    const std::size_t at = first.xing_at();
    const std::string xing = frames.bytes.substr(at, 16);
    const bool named = xing.size() == 16 && (xing.starts_with("Xing") || xing.starts_with("Info"));
    const std::uint32_t flags = named ? big_endian(xing.substr(4, 4)) : 0;
    if (!(flags & has_count)) {
        frames.bytes.insert(0, xing_frame(first, count));
        return;
    }
    // Encoders differ on whether the header's own frame counts.
    if (frames.flaw.empty() && big_endian(xing.substr(8, 4)) > count) frames.flaw = cut_short;
    set_number(frames.bytes, at + 8, count - 1);
    if (flags & has_size) set_number(frames.bytes, at + 12, frames.bytes.size());
}

} // namespace

std::optional<Mp3Padding> mp3_padding(std::string_view frames) {
    constexpr std::size_t index_size = 100, padding_at = 21;
    const Header first = header_of(frames);
    std::string_view xing = frames.substr(0, first.size());
    const auto skip = [&](std::size_t count) { xing.remove_prefix(std::min(count, xing.size())); };
    skip(first.xing_at());
    if (xing.size() < 12 || !(xing.starts_with("Xing") || xing.starts_with("Info"))) return std::nullopt;
    const std::uint32_t flags = big_endian(xing.substr(4, 4));
    if (!(flags & has_count)) return std::nullopt;
    skip(12 + (flags & has_size ? 4 : 0) + (flags & has_index ? index_size : 0) +
         (flags & has_quality ? 4 : 0));
    if (xing.size() < padding_at + 3 || xing[0] == '\0') return Mp3Padding{};
    const auto both = static_cast<int>(big_endian(xing.substr(padding_at, 3)));
    return Mp3Padding{both >> 12, both & 0xfff};
}

std::size_t id3_number(std::string_view bytes) {
    std::size_t value = 0;
    for (const char byte : bytes) value = value << 7 | (static_cast<std::uint8_t>(byte) & 0x7fU);
    return value;
}

std::size_t id3_size(std::string_view file) {
    constexpr std::size_t header = 10;
    if (file.size() < header || !file.starts_with("ID3")) return 0;
    return std::min(header + id3_number(file.substr(6, 4)), file.size());
}

bool is_mp3(std::string_view file) {
    const std::string_view rest = file.substr(id3_size(file));
    if (rest.size() < file.size()) return !rest.starts_with("fLaC");
    const std::size_t padding = std::min(file.find_first_not_of('\0'), file.size());
    return (big_endian(file.substr(padding, 2)) & 0xffe0) == 0xffe0;
}

std::optional<Mp3Frames> counted_mp3_frames(std::string_view file) {
    constexpr std::uint32_t beyond_chance = 3; // frames in a row
    Mp3Frames frames;
    std::uint32_t count = 0;
    bool tagged = false; // since the last frame
    while (!file.empty()) {
        std::string_view after = file;
        std::uint32_t found = 0;
        const std::uint32_t kind = header_of(file).kind();
        const std::string_view run = take_frames(after, kind, found);
        if (found < beyond_chance) {
            file.remove_prefix(std::max<std::size_t>(count == 0 || tagged ? id3_size(file) : 0, 1));
            continue;
        }
        if (count > 0 && kind != header_of(frames.bytes).kind()) {
            frames.flaw = several_joined;
            break;
        }
        if (count > 0 && !tagged) frames.flaw = damaged_within;
        frames.bytes += run;
        count += found;
        file = after;
        tagged = file.starts_with("TAG") || file.starts_with("APETAG") || file.starts_with("ID3");
    }
    if (count == 0) return std::nullopt;
    state_count(frames, count);
    return frames;
}

} // namespace molt
