#include "media/sound/score.h"

#include "core/bytes.h"
#include "core/error.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace molt {
namespace {

constexpr std::uint8_t escape = 0xf7, meta = 0xff, end_of_track = 0x2f, set_tempo = 0x51;
/// The controller with which RPG Maker marks where a loop starts.
constexpr std::uint8_t loop_mark = 111;
constexpr int most_hours = 6;
constexpr std::size_t most_events = 1'000'000;

[[noreturn]] void damaged(std::string_view how) {
    fail("the MIDI file is damaged: {}", how);
}

struct Reader {
    std::string_view rest;

    std::string_view take(std::size_t count) {
        if (count > rest.size()) damaged("it is cut short");
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    }
    std::uint32_t number(std::size_t bytes) { return big_endian(take(bytes)); }
    /// Seven bits to a byte.
    std::uint32_t quantity() {
        std::uint32_t value = 0;
        for (int i = 0; i < 4; ++i) {
            const std::uint32_t byte = number(1);
            value = value << 7 | (byte & 0x7f);
            if (byte < 0x80) return value;
        }
        damaged("a number has more than four bytes");
    }
};

/// Either a message or a tempo.
struct Timed {
    std::int64_t tick = 0;
    std::string message;
    std::uint32_t tempo = 0; ///< Microseconds a beat.
};

/// Ends with an entry that is neither, for the track's end.
void read_track(Reader track, std::vector<Timed>& all) {
    std::int64_t tick = 0;
    std::uint32_t running = 0;
    while (!track.rest.empty()) {
        if (all.size() >= most_events) fail("it has over {} events, which is the limit", most_events);
        tick += track.quantity();
        const bool has_status = Reader(track).number(1) >= 0x80;
        const std::uint32_t status = has_status ? track.number(1) : running;
        if (status == meta) {
            const std::uint32_t type = track.number(1);
            const std::string_view data = track.take(track.quantity());
            if (type == end_of_track) break;
            if (type == set_tempo && data.size() == 3) all.push_back({tick, "", big_endian(data)});
        } else if (status == Score::Exclusive || status == escape) {
            const std::string_view data = track.take(track.quantity());
            if (status == Score::Exclusive && data.ends_with(static_cast<char>(escape)))
                all.push_back(
                    {tick, static_cast<char>(status) + std::string(data.substr(0, data.size() - 1))});
        } else if (status >= Score::NoteOff && status < Score::Exclusive) {
            running = status;
            std::string message(1, static_cast<char>(status));
            const bool one_byte = (status & 0xe0) == 0xc0; // a program, or a channel's pressure
            // Some editors write a value over 127, which players let pass.
            for (int i = one_byte ? 1 : 2; i > 0; --i)
                message += static_cast<char>(std::min(track.number(1), 0x7fU));
            all.push_back({tick, std::move(message)});
        } else {
            damaged("an event is of no known kind");
        }
    }
    all.push_back({tick});
}

double seconds_per_tick(std::uint32_t division, std::uint32_t tempo) {
    if (division < 0x8000) return tempo / 1e6 / division;
    return 1.0 / ((256 - (division >> 8)) * (division & 0xff)); // frames of film, and ticks to each
}

} // namespace

Score read_score(std::string_view file, int rate) {
    Reader chunks{file};
    if (chunks.take(4) != "MThd") damaged("it has no header");
    Reader header{chunks.take(chunks.number(4))};
    header.number(2); // the format makes no difference
    const std::uint32_t tracks = header.number(2), division = header.number(2);
    if (division == 0 || (division >= 0x8000 && (division & 0xff) == 0)) damaged("its ticks have no length");

    std::vector<Timed> all;
    for (std::uint32_t found = 0; found < tracks;) {
        const bool is_track = chunks.take(4) == "MTrk";
        const std::string_view body = chunks.take(chunks.number(4));
        if (!is_track) continue;
        read_track({body}, all);
        ++found;
    }
    std::ranges::stable_sort(all, {}, &Timed::tick);

    Score score;
    std::uint32_t tempo = 500'000;
    std::int64_t tick = 0;
    double seconds = 0;
    for (Timed& timed : all) {
        seconds += static_cast<double>(timed.tick - tick) * seconds_per_tick(division, tempo);
        if (seconds > most_hours * 3600) fail("it is over {} hours long, which is the limit", most_hours);
        tick = timed.tick;
        score.end = std::llround(seconds * rate);
        if (timed.tempo > 0) tempo = timed.tempo;
        if (timed.message.empty()) continue;
        const Score::Event& event = score.events.emplace_back(score.end, std::move(timed.message));
        if (event.kind() == Score::Controller && event.byte(1) == loop_mark) score.loop_start = event.frame;
    }
    return score;
}

} // namespace molt
