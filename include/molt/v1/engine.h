#pragma once

#include "molt/v1/call.h"
#include "molt/v1/game.h"
#include "molt/v1/services.h"

namespace molt::v1 {

/// Of the library that is running, such as "0.1.0".
[[nodiscard]] MOLT_API std::string_view version();

enum class Host { Window, Headless, Terminal };
enum class LogLevel { Info, Warning, Error };
enum class ApiFormat { Lua, Json, Html };

// NOLINTBEGIN(readability-redundant-member-init): or GCC's -Wextra objects to `{.watch = true}`.

/// What the flags of `molt run` would say. Later versions add fields at the end.
struct Options {
    /// By default what the game asks for, or else a window.
    std::optional<Host> host = {};
    /// Of the window, in points.
    std::optional<Size> size = {};
    std::optional<float> pixel_ratio = {};
    /// Runs in real time and applies edits. A script error then pauses the game, and isn't thrown.
    bool watch = false;
    /// Ends the game after this many updates.
    std::optional<std::int64_t> frames = {};
    /// By default 0 headless, and otherwise a fresh one.
    std::optional<std::uint64_t> seed = {};
    /// The game's `molt.args`.
    std::vector<std::string> args = {};
    /// "vulkan" or "gl". By default MOLT_BACKEND, or else the game's setting.
    std::string backend = {};
    /// A replay to write, and one to take input from.
    std::filesystem::path record = {}, replay = {};
    /// Takes Molt's own messages, in place of stderr. The last, if Molt has to end the process, may
    /// come from another thread. If it throws, the message goes to stderr after all.
    std::function<void(LogLevel, std::string_view)> log = {};
};

// NOLINTEND(readability-redundant-member-init)

/// An RGBA8 image, in rows from the top.
struct Pixels {
    int width = 0, height = 0;
    std::vector<Color> data;

    /// Throws outside the image.
    [[nodiscard]] MOLT_API Color at(int x, int y) const;
    /// Throws if the file can't be written.
    MOLT_API void save_png(const std::filesystem::path& file) const;
};

/// A game and all that it uses. Engines are independent, but are all used from the program's main thread.
///
/// An exception from `start`, `run`, `step` or `advance` ends the game; the engine can still be destroyed.
class MOLT_API Engine {
public:
    /// For a folder or zip with main.lua, or a .lua file. Nothing is read or opened until it starts.
    explicit Engine(const std::filesystem::path& game, Options options = {});
    /// `game` must outlive the engine.
    explicit Engine(Game& game, Options options = {});
    /// Closes the host. Aborts if the engine's own game is the caller, which should call `quit`.
    ~Engine();
    /// It can't be moved either, since games and added functions refer to it.
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// Gives Lua a function in `molt.app`, before the engine starts. `signature` is its name, and may name
    /// its parameters and results too: "divide(a, b) -> quotient, remainder". The types come from `function`.
    template <class F>
    void add(std::string_view signature, std::string_view doc, F function) {
        add_wrapped(signature, doc, false, detail::wrap(std::move(function)));
    }
    template <class F>
    void add(std::string_view signature, F function) {
        add(signature, "", std::move(function));
    }
    /// The same for a function that changes something. A file's top level, which runs again with every save,
    /// may not call it.
    template <class F>
    void add_action(std::string_view signature, std::string_view doc, F function) {
        add_wrapped(signature, doc, true, detail::wrap(std::move(function)));
    }
    template <class F>
    void add_action(std::string_view signature, F function) {
        add_action(signature, "", std::move(function));
    }
    /// What `molt api` prints, with the added functions in it.
    [[nodiscard]] std::string api(ApiFormat format) const;

    /// Runs the game's top level and opens its host, unless that has been done. The next three call it.
    void start();
    /// Plays the game to its end, and returns its exit code.
    int run();
    /// Takes in input, updates once and draws. Returns false once the game has ended.
    bool step();
    /// The same with as many updates as `seconds` of real time call for. Headless and not watching, that is
    /// one.
    bool advance(double seconds);
    /// The seconds that a loop should leave between calls of `advance`; 0 if it needn't wait.
    [[nodiscard]] double frame_period() const;

    /// Ends the game after this frame; between frames, at the next step, with no update. The first code given
    /// counts.
    void quit(int code = 0);
    /// The game's own; 1 if it failed, and 0 until it is told to end.
    [[nodiscard]] int exit_code() const;
    /// The number of the latest update: 1 in the first, and 0 before it.
    [[nodiscard]] std::int64_t frame() const;
    /// Game time, in seconds.
    [[nodiscard]] double time() const;
    /// The picture as it was last shown. Call it between frames.
    [[nodiscard]] Pixels capture();

    /// These are cheap to copy, and good for as long as the engine. Their calls throw until it has started.
    [[nodiscard]] Input input() { return Input(*state_); }
    [[nodiscard]] Gfx gfx() { return Gfx(*state_); }
    [[nodiscard]] Term term() { return Term(*state_); }

private:
    void add_wrapped(std::string_view signature, std::string_view doc, bool acts, detail::Function function);

    std::unique_ptr<detail::State> state_;
};

} // namespace molt::v1
