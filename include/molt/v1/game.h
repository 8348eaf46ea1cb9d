#pragma once

#include "molt/v1/export.h"

#include <filesystem>
#include <string>

namespace molt::v1 {

class Engine;

/// What a C++ game says about itself.
struct Settings {
    std::string title = "Molt";
    int width = 640, height = 360; ///< In game units.
    double rate = 60;              ///< Updates a second.
    /// The folder or zip that images come from, if it has any.
    std::filesystem::path files = {}; // NOLINT(readability-redundant-member-init): see `Options`
};

/// A game with no Lua. Override what you need. What it throws reaches the program as it is.
class MOLT_API Game {
public:
    virtual ~Game() = default;

    /// Asked once, when the engine starts.
    [[nodiscard]] virtual Settings settings() const { return {}; }
    /// Runs before the first update. While watching, a restart or a rewind calls it again.
    virtual void init(Engine& /*engine*/) {}
    /// Moves the game on by one fixed step of `dt` seconds.
    virtual void update(Engine& /*engine*/, double /*dt*/) {}
    /// `alpha`, from 0 to 1, is the way to the next update.
    virtual void draw(Engine& /*engine*/, double /*alpha*/) {}
    /// Asked after each update; false ends the game.
    [[nodiscard]] virtual bool running() const { return true; }
    /// Runs once when the game ends, unless it has failed or its engine is destroyed first.
    virtual void quit(Engine& /*engine*/) {}
};

} // namespace molt::v1
