#include "hosts/terminal/controls.h"
#include "hosts/terminal/parser.h"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <random>

using namespace molt;
using namespace molt::terminal;

namespace {

std::string name_of(Control control) {
    static const std::vector<NamedControls> names = control_names();
    const auto found = std::ranges::find(names, std::vector{control}, &NamedControls::controls);
    return found == names.end() ? "?" : found->name;
}

/// Bytes in, and out the words for what a game would get: +a -a 'text' @x,y ~right,away.
class Keyboard {
public:
    std::string send(std::string_view bytes, double after = 0) {
        std::vector<Report> reports;
        parser_.feed(bytes, reports);
        parser_.give_up(reports);
        Host::Events events;
        time_ += after;
        for (const Report& report : reports) controls_.take(report, time_, events);
        controls_.pass_time(time_, events);
        commands = events.commands;

        std::string words;
        const auto pair = [](Vec2 v) {
            return std::to_string(static_cast<int>(v.x)) + "," + std::to_string(static_cast<int>(v.y));
        };
        for (const InputEvent& event : events.input) {
            if (!words.empty()) words += ' ';
            if (const auto* moved = std::get_if<ControlMoved>(&event))
                words += (moved->value > 0 ? "+" : "-") + name_of(moved->control);
            if (const auto* typed = std::get_if<TextTyped>(&event)) words += "'" + typed->text + "'";
            if (const auto* mouse = std::get_if<MouseMoved>(&event)) words += "@" + pair(mouse->position);
            if (const auto* wheel = std::get_if<WheelTurned>(&event)) words += "~" + pair(wheel->notches);
        }
        return words;
    }

    std::vector<Command> commands;

private:
    Parser parser_;
    Controls controls_;
    double time_ = 0;
};

} // namespace

TEST_CASE("each terminal's way of sending a key gives the physical key") {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"a", "+a 'a'"},
        {"A", "+left_shift +a 'A'"},
        {"?", "+left_shift +slash '?'"},
        {"0", "+0 '0'"},
        {" ", "+space ' '"},
        {"é", "'é'"},
        {"\r", "+enter"},
        {"\t", "+tab"},
        {"\177", "+backspace"},
        {"\1", "+left_ctrl +a"},
        {"\33", "+escape"},
        {"\33x", "+left_alt +x"},
        {"\33\33[A", "+escape +up"},
        {"\33OD", "+left"},
        {"\33[1;5C", "+left_ctrl +right"},
        {"\33[Z", "+left_shift +tab"},
        {"\33[3~", "+delete"},
        {"\33[6~", "+page_down"},
        {"\33OP", "+f1"},
        {"\33[[E", "+f5"},
        {"\33[17~", "+f6"},
        {"\33[24~", "+f12"},
        {"\33Oq", "+keypad_1 '1'"},
        {"\33OM", "+keypad_enter"},
        {"\33[57399u", "+keypad_0 '0'"},
        {"\33[57419u", "+keypad_8"},
        {"\33[1094::119;;1094u", "+w 'ц'"},
        {"\33[38::49;;38u", "+1 '&'"},
        {"\33[999z\33[I\377", ""},
    };
    for (const auto& [bytes, words] : cases) CHECK(Keyboard().send(bytes) == words);
}

TEST_CASE("the mouse is at the centre of its cell") {
    Keyboard keyboard;
    CHECK(keyboard.send("\33[<35;1;1M") == "@4,8");
    CHECK(keyboard.send("\33[<2;11;3M") == "@84,40 +mouse:right");
    CHECK(keyboard.send("\33[<34;12;3M", 5) == "@92,40");
    CHECK(keyboard.send("\33[<2;12;3m") == "@92,40 -mouse:right");
    CHECK(keyboard.send("\33[<64;1;1M\33[<67;1;1M") == "@4,8 ~0,1 @4,8 ~1,0");
    CHECK(keyboard.send("\33[M \"!\33[M#\"!") == "@12,8 +mouse:left @12,8 -mouse:left");
}

TEST_CASE("without releases, a key is held while it repeats and for the hold time after") {
    Keyboard keyboard;
    CHECK(keyboard.send("\33[A") == "+up");
    for (const double gap : {0.03, 0.03, 0.0, 0.15, 0.03}) CHECK(keyboard.send("\33[A", gap).empty());
    CHECK(keyboard.send("", 0.19).empty());
    CHECK(keyboard.send("", 0.02) == "-up");
}

TEST_CASE("taps and pasted letters are not taken for repeats") {
    Keyboard keyboard;
    CHECK(keyboard.send("\r") == "+enter");
    CHECK(keyboard.send("\r", 0.13) == "-enter +enter");
    CHECK(Keyboard().send("Abb") == "+left_shift +a 'A' -left_shift +b 'b' -b +b 'b'");
}

TEST_CASE("a key that comes again after another is a new press") {
    Keyboard keyboard;
    CHECK(keyboard.send("\33[A") == "+up");
    CHECK(keyboard.send("\33[C", 0.03) == "+right");
    CHECK(keyboard.send("\33[A", 0.03) == "-up +up");
}

TEST_CASE("under kitty's protocol a key is down until its release, or until the focus goes") {
    Keyboard keyboard;
    CHECK(keyboard.send("\33[?0u\33[?31u\33[57447;2u\33[97:65;2;65u") == "+right_shift +a 'A'");
    CHECK(keyboard.send("\33[57447;1:3u", 10) == "-right_shift");
    CHECK(keyboard.send("\33[97;1:2;97u") == "'a'");
    CHECK(keyboard.send("\33[97;1:3u\33[A") == "-a +up");
    CHECK(keyboard.send("\33[O", 10) == "-up");
}

TEST_CASE("a terminal that takes only a part of kitty's protocol gets the hold time") {
    Keyboard keyboard;
    CHECK(keyboard.send("\33[?0u\33[?1u\33[27u") == "+escape");
    CHECK(keyboard.send("", 1) == "-escape");
}

TEST_CASE("of the function keys only the one that steps repeats") {
    Keyboard keyboard;
    keyboard.send("\33[15~");
    CHECK(keyboard.commands == std::vector{Command::Restart});
    keyboard.send("\33[15~", 0.03);
    CHECK(keyboard.commands.empty());
    for (int sent = 0; sent < 2; ++sent) {
        keyboard.send("\33OR", 0.03);
        CHECK(keyboard.commands == std::vector{Command::Step});
    }
}

TEST_CASE("any bytes parse alike however they are split, and leave no key down") {
    const std::vector<std::string_view> pieces{"\33", "\33[", "\33[<", "\33[M",       "\33O", ";",
                                               ":",   "1",    "57441", "99999999999", "u",    "~",
                                               "M",   "A",    "?",     "[",           "漢",   "\360\237"};
    for (unsigned seed = 0; seed < 500; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        std::string bytes;
        while (bytes.size() < 400)
            bytes += random() % 4 == 0 ? std::string(1, static_cast<char>(random()))
                                       : std::string(pieces[random() % pieces.size()]);
        std::vector<Report> whole, split;
        Parser().feed(bytes, whole);
        Parser parser;
        for (std::size_t at = 0, count = 0; at < bytes.size(); at += count) {
            count = 1 + random() % 5;
            parser.feed(std::string_view(bytes).substr(at, count), split);
        }
        REQUIRE(!whole.empty());
        REQUIRE(whole == split);

        Controls controls;
        Host::Events events;
        whole.emplace_back(FocusLost());
        for (const Report& report : whole) controls.take(report, 0, events);
        std::array<float, control_count> values{};
        for (const InputEvent& event : events.input)
            if (const auto* moved = std::get_if<ControlMoved>(&event))
                values.at(moved->control) = moved->value;
        REQUIRE(std::ranges::max(values) == 0);
    }
}
