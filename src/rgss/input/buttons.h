#pragma once

#include "rgss/api/vocabulary.h"
#include "rgss/input/latch.h"

#include <array>

namespace molt::rgss {

/// Input comes with frames, so a loop that waits for a key and never draws is given one after this many
/// looks.
inline constexpr int most_looks_in_frame = 100'000;

/// RGSS's `Input`: twenty buttons, each standing for some keys and controls of a pad. It also obeys
/// Alt+Enter, which presses no `C`.
class Buttons final : public Part {
public:
    struct Button {
        std::string_view name;
        int number;
        std::string_view controls; ///< Parted by spaces.
    };
    /// The directions come first.
    static constexpr std::array<Button, 20> all{{
        {"DOWN", 2, "down keypad_2 pad:down pad:left_stick_down"},
        {"LEFT", 4, "left keypad_4 pad:left pad:left_stick_left"},
        {"RIGHT", 6, "right keypad_6 pad:right pad:left_stick_right"},
        {"UP", 8, "up keypad_8 pad:up pad:left_stick_up"},
        {"A", 11, "shift pad:x"},
        {"B", 12, "escape keypad_0 x pad:b pad:start"},
        {"C", 13, "space enter keypad_enter pad:a"},
        {"X", 14, "a pad:y"},
        {"Y", 15, "s pad:left_trigger"},
        {"Z", 16, "d pad:right_trigger"},
        {"L", 17, "q page_up pad:left_shoulder"},
        {"R", 18, "w page_down pad:right_shoulder"},
        {"SHIFT", 21, "shift"},
        {"CTRL", 22, "ctrl"},
        {"ALT", 23, "alt"},
        {"F5", 25, "f5"},
        {"F6", 26, "f6"},
        {"F7", 27, "f7"},
        {"F8", 28, "f8"},
        {"F9", 29, "f9"},
    }};
    /// What names no button is never down.
    using Key = std::variant<Symbol, int, Ignored>;

    explicit Buttons(Runtime& runtime);

    void update() override;
    void reset() override;

    /// `Input.update`. What follows changes only with it.
    void look();
    /// A loop that looks and sleeps, and never draws, is given a frame each time round.
    void note_sleep();
    [[nodiscard]] Latch state(const Key& key) const;
    [[nodiscard]] bool repeats(const Key& key) const;
    /// As on a keypad, or 0.
    [[nodiscard]] int direction(bool diagonals) const;

private:
    Runtime& runtime_;
    std::array<Latch, all.size()> latches_;
    std::int64_t since_press_ = 0; ///< Of any button, in looks.
    int looks_in_frame_ = 0;
};

} // namespace molt::rgss
