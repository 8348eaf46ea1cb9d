#pragma once

#include <string>
#include <vector>

namespace molt::terminal {

/// How many colours a terminal has.
enum class Depth { None, Eight, Sixteen, Indexed, True };

/// What the terminal can do, and the bytes that make it do so. One that it lacks is empty.
struct Description {
    std::string name;
    Depth depth = Depth::None;
    bool utf8 = true;
    bool ansi = false; ///< It skips a control sequence that it doesn't know, and so can be asked things.
    bool mouse = false, title = false;
    std::string enter, leave, clear, plain, bold, reverse;
    std::vector<std::string> color, background; ///< By index.
};

/// ncurses' entry for the terminal that TERM names.
class Terminfo {
public:
    /// Throws if TERM is unset or unknown, or names a terminal that can't show a game.
    explicit Terminfo(int descriptor);
    ~Terminfo();
    Terminfo(const Terminfo&) = delete;
    Terminfo& operator=(const Terminfo&) = delete;

    [[nodiscard]] const Description& description() const { return description_; }
    [[nodiscard]] std::string move_to(int column, int row) const;

private:
    void describe();

    void* previous_; ///< ncurses has one current entry, which a program that embeds Molt may have set.
    const char* move_ = nullptr;
    Description description_;
};

} // namespace molt::terminal
