#include "media/sound/loop_tags.h"

#include "core/bytes.h"
#include "media/sound/containers.h"
#include "media/sound/mp3_frames.h"

#include <algorithm>
#include <charconv>
#include <string>

namespace molt {
namespace {

/// Removes and returns the first `count` bytes, or as many as there are.
std::string_view take(std::string_view& bytes, std::size_t count) {
    const std::string_view first = bytes.substr(0, count);
    bytes.remove_prefix(first.size());
    return first;
}

/// `tag` is like "LOOPSTART=44100", in any case. Some editors can only put that inside another tag, as in
/// "COMMENT=LOOPSTART=44100 LOOPLENGTH=88200", where RPG Maker finds it too.
void note(LoopTags& tags, std::string_view tag) {
    constexpr std::size_t longest = 256;
    if (tag.size() > longest) return;
    std::string text;
    for (const char c : tag)
        if (c > ' ' && c != '_') text += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    const auto read = [&](std::string_view name, std::optional<std::int64_t>& into) {
        const std::size_t at = text.find(name);
        if (at == std::string::npos) return;
        std::uint32_t value = 0;
        const char* last = text.data() + text.size();
        const auto [end, error] = std::from_chars(text.data() + at + name.size(), last, value);
        const std::string_view rest(end, last);
        if (error == std::errc() && (rest.empty() || rest.find("LOOP") <= 1))
            into = value;
        else
            tags.unreadable = true;
    };
    read("LOOPSTART=", tags.start);
    read("LOOPLENGTH=", tags.length);
    read("LOOPEND=", tags.end);
}

void read_comments(LoopTags& tags, std::string_view block) {
    take(block, little_endian(take(block, 4))); // the encoder's name
    for (std::uint32_t left = little_endian(take(block, 4)); left > 0 && !block.empty(); --left)
        note(tags, take(block, little_endian(take(block, 4))));
}

/// It holds the comments, and with a cover picture among them it spans many pages.
std::string second_ogg_packet(std::string_view file) {
    std::string packet;
    for (int finished = 0; file.starts_with("OggS");) {
        take(file, 26);
        for (const char lace : take(file, big_endian(take(file, 1)))) {
            const std::string_view segment = take(file, static_cast<std::uint8_t>(lace));
            if (finished == 1) packet += segment;
            if (segment.size() < 255 && ++finished == 2) return packet;
        }
    }
    return packet;
}

void read_ogg(LoopTags& tags, std::string_view file) {
    const std::string packet = second_ogg_packet(file);
    for (const std::string_view mark : {"\3vorbis", "OpusTags"})
        if (packet.starts_with(mark)) read_comments(tags, std::string_view(packet).substr(mark.size()));
}

void read_flac(LoopTags& tags, std::string_view file) {
    constexpr std::uint32_t comments = 4, last = 0x80;
    take(file, 4);
    for (std::uint32_t kind = 0; !(kind & last) && !file.empty();) {
        kind = big_endian(take(file, 1));
        const std::string_view block = take(file, big_endian(take(file, 3)));
        if ((kind & ~last) == comments) read_comments(tags, block);
    }
}

/// The name and value of a TXXX frame as "name=value". Only ASCII is kept, whatever the encoding.
std::string user_text(std::string_view frame) {
    const std::uint32_t encoding = big_endian(take(frame, 1));
    const std::size_t width = encoding == 1 || encoding == 2 ? 2 : 1;
    std::string text;
    while (!frame.empty()) {
        const std::string_view unit = take(frame, width);
        const auto letter = static_cast<std::uint8_t>(unit.front() ? unit.front() : unit.back());
        if (letter < 0x80) text += letter == 0 ? '=' : static_cast<char>(letter);
    }
    if (text.ends_with('=')) text.pop_back();
    return text;
}

/// Returns what follows the tag.
std::string_view read_id3(LoopTags& tags, std::string_view file) {
    take(file, 3);
    const std::uint32_t version = big_endian(take(file, 1));
    take(file, 2);
    for (std::string_view frames = take(file, id3_number(take(file, 4))); !frames.empty();) {
        const std::string_view name = take(frames, 4), size = take(frames, 4);
        take(frames, 2);
        const std::string_view frame = take(frames, version >= 4 ? id3_number(size) : big_endian(size));
        if (name == "TXXX") note(tags, user_text(frame));
    }
    return file;
}

} // namespace

LoopTags read_loop_tags(std::string_view file) {
    LoopTags tags;
    if (file.starts_with("ID3")) file = read_id3(tags, file);
    if (file.starts_with("OggS")) read_ogg(tags, file);
    if (file.starts_with("fLaC")) read_flac(tags, file);
    if (const std::string_view id3 = wav_chunk(file, "id3 ").body; !id3.empty()) read_id3(tags, id3);
    return tags;
}

} // namespace molt
