#include "runtime/journal/replay.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/suggest.h"
#include "core/utf8.h"
#include "files/path.h"
#include "runtime/journal/words.h"

#include <algorithm>

namespace molt {
namespace {

using namespace std::literals;

constexpr std::string_view signature = "molt-replay", no_break_space = "\xc2\xa0";
/// By `Reading`.
constexpr std::array reading_names{"time"sv, "zone"sv, "clock"sv, "env"sv};
constexpr std::int64_t last_frame = 1'000'000'000'000;
constexpr float farthest = 1e30f;

const std::vector<NamedControls>& all_controls() {
    static const std::vector<NamedControls> all = control_names();
    return all;
}

/// `device` is what a game puts before the name, such as "mouse:".
Control read_control(Words& words, const std::string& device) {
    const std::string name = words.text(device.empty() ? "the key" : "the button");
    std::vector<std::string_view> known;
    for (const NamedControls& named : all_controls()) {
        if (!named.name.starts_with(device) || named.name.find(':', device.size()) != std::string::npos)
            continue;
        known.push_back(std::string_view(named.name).substr(device.size()));
        if (known.back() == name) return named.controls.front();
    }
    std::string hint = suggestion(name, known);
    if (name.find(':') != std::string::npos)
        hint = R"(; a button's line is like "30 mouse down left" or "30 pad down a")";
    if (hint.empty())
        hint = fmt("; a replay names no actions, only {}",
                   device.empty() ? R"(keys such as "a", "left", "enter" and "space")"
                                  : R"(buttons such as "a", "start" and "left_stick_up")");
    fail("there is no {} {}{}", device.empty() ? "key" : "button", quoted_word(name), hint);
}

Vec2 read_point(Words& words) {
    const auto x = words.number("x", -farthest, farthest);
    return {x, words.number("y", -farthest, farthest)};
}

Entry::Bytes read_bytes(Words& words, std::string_view what) {
    return words.take("none") ? std::nullopt : std::optional(words.text(what));
}

InputEvent read_key(Words& words) {
    const bool down = words.choice(std::array{"down"sv, "up"sv}) == 0;
    return ControlMoved{read_control(words, ""), down ? 1.f : 0.f};
}

InputEvent read_text(Words& words) {
    std::string text = words.phrase("the text");
    for (std::size_t offset = 0, start = 0; offset < text.size(); start = offset)
        if (next_character(text, offset) == replacement_character && offset - start == 1)
            fail("the text {} is not UTF-8; save the replay in that encoding", quoted_word(text));
    return TextTyped{std::move(text)};
}

InputEvent read_mouse(Words& words) {
    switch (const std::size_t verb = words.choice(std::array{"down"sv, "up"sv, "move"sv, "wheel"sv})) {
    case 2: return MouseMoved{read_point(words)};
    case 3: return WheelTurned{read_point(words)};
    default: return ControlMoved{read_control(words, "mouse:"), verb == 0 ? 1.f : 0.f};
    }
}

InputEvent read_pad(Words& words) {
    const auto pad =
        static_cast<int>(words.at_digit() ? words.number<std::int64_t>("the pad", 1, max_pads) : 1);
    const std::size_t verb =
        words.choice(std::array{"down"sv, "up"sv, "move"sv, "connect"sv, "disconnect"sv});
    if (verb == 3) return PadChanged{pad - 1, words.empty() ? "Gamepad" : words.phrase("the name")};
    if (verb == 4) return PadChanged{pad - 1, std::nullopt};
    const Control control = read_control(words, fmt("pad{}:", pad));
    if (verb == 2 && control < pad_control(pad - 1, PadControl::LeftTrigger))
        fail(R"(only a trigger or a stick's direction moves, such as "left_trigger" or "left_stick_up")");
    if (verb == 2) return ControlMoved{control, words.number("the value", 0.f, 1.f)};
    return ControlMoved{control, verb == 0 ? 1.f : 0.f};
}

Entry::Window read_window(Words& words) {
    constexpr float least = 0.01f, longest_side = 1e6f, finest = 64;
    Entry::Window window;
    window.points.x = words.number("the width", least, longest_side);
    window.points.y = words.number("the height", least, longest_side);
    if (words.at_digit()) window.pixel_ratio = words.number("the pixel ratio", least, finest);
    window.fullscreen = words.take("fullscreen");
    if (words.take("cells")) {
        const auto side = [&](std::string_view what) {
            return static_cast<int>(words.number<std::int64_t>(what, 1, UINT16_MAX));
        };
        window.cells = Size{side("the columns"), side("the rows")};
    }
    return window;
}

Entry::Answer read_answer(Words& words, Reading reading) {
    constexpr std::int64_t longest_time = 100'000'000'000, day = 86'400;
    Entry::Answer answer{reading};
    switch (reading) {
    case Reading::Time:
        answer.value = fmt("{}", words.number("the time", -longest_time, longest_time));
        break;
    case Reading::Zone: answer.value = fmt("{}", words.number("the offset", -day, day)); break;
    case Reading::Clock:
        answer.value = fmt("{}", words.number("the clock", 0.0, double{longest_time}));
        break;
    case Reading::Env:
        answer.key = words.text("the name");
        answer.value = read_bytes(words, "the value");
        break;
    }
    if (words.at_digit())
        answer.call = static_cast<int>(words.number<std::int64_t>("the call", 1, INT32_MAX));
    return answer;
}

Entry::What read_what(Words& words) {
    for (std::size_t i = 0; i < reading_names.size(); ++i)
        if (words.take(reading_names[i])) return read_answer(words, static_cast<Reading>(i));
    if (words.take("window")) return read_window(words);
    if (words.take("focus")) return Entry::Focus{words.choice(std::array{"gained"sv, "lost"sv}) == 0};
    if (words.take("loading")) return Entry::Loading{normalize_path(words.text("the path"))};
    if (words.take("readbacks"))
        return Entry::Readbacks{static_cast<std::size_t>(words.number<std::uint64_t>("the count", 0, 1000))};
    if (words.take("random"))
        return Entry::RandomMark{
            static_cast<std::uint32_t>(words.number<std::uint64_t>("the mark", 0, UINT32_MAX))};
    if (words.take("end")) return Entry::End{};
    if (words.take("file")) {
        std::string path = normalize_path(words.text("the path"));
        return Entry::DataFile{std::move(path), read_bytes(words, "the content")};
    }
    switch (words.choice(std::array{"key"sv, "mouse"sv, "pad"sv, "text"sv})) {
    case 0: return read_key(words);
    case 1: return read_mouse(words);
    case 2: return read_pad(words);
    default: return read_text(words);
    }
}

void read_signature(Words& words) {
    if (!words.take(signature))
        fail("this is no replay; one starts with \"{} {}\"", signature, Replay::version);
    const auto version = words.number<std::int64_t>("the version", 1, INT32_MAX);
    if (version > Replay::version)
        fail("this replay is of version {}, and needs a newer Molt; this one reads up to {}", version,
             Replay::version);
    words.finish();
}

void read_line(Words& words, Replay& replay) {
    if (words.take("seed")) {
        if (replay.seed) fail("there is a seed already");
        replay.seed = words.at_digit()
                          ? words.number<std::uint64_t>("the seed", 0, UINT64_MAX)
                          : static_cast<std::uint64_t>(words.number<std::int64_t>("the seed", INT64_MIN, 0));
        words.finish();
        return;
    }
    if (words.take("args")) {
        while (!words.empty()) replay.args.push_back(words.text("an argument"));
        return;
    }
    Entry entry{words.number<std::int64_t>("the frame at the start of a line", 0, last_frame)};
    entry.what = read_what(words);
    words.finish();
    if (entry.frame == 0 && std::holds_alternative<InputEvent>(entry.what))
        fail("no update would see this, since the first is frame 1");
    check_growth(replay.entries);
    replay.entries.push_back(std::move(entry));
}

/// Gives what follows the frame on each kind of line.
struct Writer {
    static std::string bytes(const Entry::Bytes& given) { return given ? quoted_word(*given) : "none"; }

    std::string operator()(const ControlMoved& event) const {
        const auto named = std::ranges::find_if(all_controls(), [&](const NamedControls& each) {
            return each.controls.size() == 1 && each.controls.front() == event.control;
        });
        if (named == all_controls().end()) return "";
        const std::size_t colon = named->name.find(':');
        const std::string_view name = std::string_view(named->name).substr(colon + 1);
        const std::string_view verb = event.value > 0 ? "down" : "up";
        if (colon == std::string::npos) return fmt("key {} {}", verb, name);
        if (is_mouse_button(event.control)) return fmt("mouse {} {}", verb, name);
        const char pad = named->name[colon - 1];
        if (event.value > 0 && event.value < 1) return fmt("pad {} move {} {}", pad, name, event.value);
        return fmt("pad {} {} {}", pad, verb, name);
    }
    std::string operator()(const MouseMoved& event) const {
        return fmt("mouse move {} {}", event.position.x, event.position.y);
    }
    std::string operator()(const WheelTurned& event) const {
        return fmt("mouse wheel {} {}", event.notches.x, event.notches.y);
    }
    std::string operator()(const TextTyped& event) const { return "text " + quoted_word(event.text); }
    std::string operator()(const PadChanged& event) const {
        return fmt("pad {} {}", event.pad + 1,
                   event.name ? "connect " + quoted_word(*event.name) : "disconnect");
    }
    std::string operator()(const InputEvent& event) const { return std::visit(*this, event); }

    std::string operator()(const Entry::Window& window) const {
        return fmt("window {} {} {}{}{}", window.points.x, window.points.y, window.pixel_ratio,
                   window.fullscreen ? " fullscreen" : "",
                   window.cells ? fmt(" cells {} {}", window.cells->width, window.cells->height) : "");
    }
    std::string operator()(const Entry::Focus& focus) const {
        return focus.held ? "focus gained" : "focus lost";
    }
    std::string operator()(const Entry::Answer& answer) const {
        return fmt("{}{} {}{}", reading_names.at(static_cast<std::size_t>(answer.reading)),
                   answer.reading == Reading::Env ? " " + quoted_word(answer.key) : "",
                   answer.reading == Reading::Env ? bytes(answer.value) : answer.value.value_or(""),
                   answer.call > 1 ? fmt(" {}", answer.call) : "");
    }
    std::string operator()(const Entry::DataFile& file) const {
        return fmt("file {} {}", quoted_word(file.path), bytes(file.content));
    }
    std::string operator()(const Entry::Loading& image) const { return "loading " + quoted_word(image.path); }
    std::string operator()(const Entry::Readbacks& late) const { return fmt("readbacks {}", late.under_way); }
    std::string operator()(const Entry::RandomMark& random) const { return fmt("random {}", random.mark); }
    std::string operator()(const Entry::End&) const { return "end"; }
};

template <class What>
bool has(const Replay& replay) {
    return std::ranges::any_of(replay.entries,
                               [](const Entry& entry) { return std::holds_alternative<What>(entry.what); });
}

} // namespace

Replay Replay::parse(std::string_view bytes, std::string_view name) {
    const std::string text = decode_text_file(bytes);
    Replay replay;
    bool started = false;
    std::string_view rest = text;
    for (int number = 1; !rest.empty(); ++number) {
        const std::size_t end = rest.find_first_of("\r\n");
        const std::string_view line = rest.substr(0, end);
        Words words(line);
        rest =
            end == std::string_view::npos ? "" : rest.substr(end + (rest.substr(end, 2) == "\r\n" ? 2 : 1));
        if (words.empty()) continue;
        try {
            std::exchange(started, true) ? read_line(words, replay) : read_signature(words);
        } catch (const Error& error) {
            // Only a recording has marks, and only one that was cut short has no end.
            replay.torn =
                end == std::string_view::npos && has<Entry::RandomMark>(replay) && !has<Entry::End>(replay);
            if (!replay.torn)
                fail("{}:{}: {}{}", name, number, error.what(),
                     line.find(no_break_space) == std::string_view::npos
                         ? ""
                         : "; the line has a no-break space, which parts no words");
        }
    }
    if (!started) fail("{}: is empty; a replay starts with \"{} {}\"", name, signature, version);
    std::ranges::stable_sort(replay.entries, {}, &Entry::frame);
    return replay;
}

std::string replay_header(std::uint64_t seed, std::span<const std::string> args) {
    std::string header = fmt("{} {}\nseed {}\n", signature, Replay::version, seed);
    if (args.empty()) return header;
    header += "args";
    for (const std::string& argument : args) header += " " + quoted_word(argument);
    return header + "\n";
}

std::string replay_line(const Entry& entry) {
    const std::string what = std::visit(Writer(), entry.what);
    return what.empty() ? "" : fmt("{} {}\n", entry.frame, what);
}

} // namespace molt
