#pragma once

#include "core/log.h"
#include "rgss/launch.h"
#include "rgss/object.h"

#include <set>

namespace molt {
class Engine;
class Game;
struct Settings;
} // namespace molt

namespace molt::rgss {

/// Something that a game has one of, such as its screen or its music. See `Runtime::part`.
class Part {
public:
    Part() = default;
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    virtual ~Part() = default;

    /// In each frame, once the engine has taken in its input.
    virtual void update() {}
    /// In each frame that is shown, onto the engine's canvas.
    virtual void draw() {}
    /// While watching. Returns whether it uses that file of the game's, and throws if it can't take the new
    /// one.
    virtual bool file_saved(const std::string& /*path*/) { return false; }
    /// For F12, before the scripts start again.
    virtual void reset() {}
    /// As `Object::each_held`.
    virtual void each_held(Object::Visit /*visit*/) const {}
};

/// A running RPG Maker game, less its scripts. They own the loop, and call `frame`.
class Runtime {
public:
    /// `launch` has its version. `make_engine` is given the maker of the engine's game.
    using MakeGame = std::function<std::unique_ptr<Game>(Engine&)>;
    Runtime(Launch launch, const Settings& settings,
            FunctionRef<std::unique_ptr<Engine>(MakeGame)> make_engine);
    ~Runtime();

    [[nodiscard]] const Launch& launch() const { return launch_; }
    [[nodiscard]] int version() const { return launch_.version; }
    [[nodiscard]] Engine& engine() const { return *engine_; }
    [[nodiscard]] const Log& log() const;
    void warn_once(const std::string& message);

    /// The one T, which is made from this runtime when it is first asked for.
    template <class T>
    [[nodiscard]] T& part() {
        static constexpr char tag = 0;
        for (const auto& [key, part] : parts_)
            if (key == &tag) return static_cast<T&>(*part);
        auto made = std::make_unique<T>(*this);
        return static_cast<T&>(*parts_.emplace_back(&tag, std::move(made)).second);
    }
    /// The visit may make more.
    void each_part(FunctionRef<void(Part&)> visit) const;

    /// Moves the engine on by one step, at once. Throws a `Failure` of the kind `Exit` if the game is to end.
    void frame(bool drawn);
    /// Called just before that exception, and in its place if a game carries on regardless. Then it must not
    /// return.
    std::function<void(bool last_word)> on_end;

    /// Bytes that objects have taken since the VM last looked, which its collector should know of.
    std::size_t bytes_taken = 0;

private:
    Launch launch_;
    std::unique_ptr<Engine> engine_;
    std::vector<std::pair<const void*, std::unique_ptr<Part>>> parts_;
    std::set<std::string> warned_;
    bool ended_ = false;
};

} // namespace molt::rgss
