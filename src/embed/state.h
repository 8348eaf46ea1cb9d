#pragma once

#include "molt/v1/engine.h"
#include "runtime/engine.h"

namespace molt::v1::detail {

/// Runs `body`, and throws the engine's errors again as the public ones.
decltype(auto) translated(const auto& body) {
    try {
        return body();
    } catch (const molt::ScriptError& error) {
        throw ScriptError(error.report(), error.what(), error.traceback);
    } catch (const molt::Error& error) {
        throw Error(error.what());
    }
}

/// What a public `Engine` holds: its game, and the real engine from when that starts.
class State {
public:
    /// The game is `game`, or if that is null, the scripts at `path`.
    State(Engine& owner, Game* game, std::filesystem::path path, Options options)
        : owner_(owner), game_(game), path_(std::move(path)), options_(std::move(options)) {}
    ~State();

    /// Starts the engine if need be, and has `frames` move it on and say whether the game goes on.
    bool play(FunctionRef<bool(molt::Engine&)> frames);
    void quit(int code);

    [[nodiscard]] bool started() const { return phase_ != Phase::Waiting; }
    [[nodiscard]] bool failed() const { return phase_ == Phase::Failed; }
    /// Null until the game is being loaded, and if that failed.
    [[nodiscard]] molt::Engine* find() const { return live_; }
    /// Throws if there is none.
    [[nodiscard]] molt::Engine& engine() const;
    /// The same, and throws if the game's own code is the caller, or has failed in the middle of a frame.
    [[nodiscard]] molt::Engine& engine_between_frames() const;

    std::vector<Function> functions;

private:
    enum class Phase { Waiting, Running, Ended, Failed };

    void start();
    void choose_game(EngineOptions& options);
    void refuse_if_busy() const;

    Engine& owner_;
    Game* game_;
    std::filesystem::path path_;
    Options options_;
    Phase phase_ = Phase::Waiting;
    bool busy_ = false;
    std::optional<int> early_quit_; ///< A code that was given before the start.
    molt::Engine* live_ = nullptr;  ///< A top level runs before `engine_` is set.
    std::unique_ptr<molt::Engine> engine_;
};

} // namespace molt::v1::detail
