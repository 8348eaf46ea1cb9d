#pragma once

#include "core/function_ref.h"
#include "runtime/script_error.h"
#include "runtime/settings.h"

#include <optional>
#include <span>
#include <vector>

namespace molt {

struct Reload {
    Settings settings;                ///< As they are now.
    std::vector<std::string> applied; ///< The files whose edits took effect, which may include earlier saves.
    std::optional<ScriptError> error; ///< Why some saves have not; for those, the game is as it was.
};

struct ScriptMemory {
    std::size_t bytes = 0;
    double collector_seconds = 0; ///< In all.
};

/// A game as the engine sees it, whatever it is written in. Any call may throw an `Error`.
class Game {
public:
    virtual ~Game() = default;

    /// Comes first, before there is a window.
    virtual Settings load() = 0;
    virtual void init() {}
    virtual void update(double /*dt*/) {}
    virtual void draw(double /*alpha*/) {}
    virtual bool running() { return true; }
    virtual void quit() {}

    /// Calls `body`, in which the engine calls functions that the game has left with it, as a part of an
    /// update or of `drawing`.
    virtual void call_back(FunctionRef<void()> body, bool /*drawing*/) { body(); }

    /// Takes in files that were saved together.
    virtual Reload reload(std::span<const std::string> paths) = 0;
    virtual void reloaded(const std::string& /*path*/) {}
    /// Starts again whatever is still running code that has been edited.
    virtual void restart_stale_code() {}
    /// Differs, most likely, between two runs that have drawn different random numbers in their updates.
    [[nodiscard]] virtual std::uint32_t random_mark() const { return 0; }
    [[nodiscard]] virtual ScriptMemory memory() const { return {}; }
    /// Asks it to let go of resources that only its garbage holds.
    virtual void collect_garbage() {}
};

} // namespace molt
