#pragma once

#include "core/hash.h"
#include "core/random.h"
#include "lua/vm.h"
#include "runtime/journal/entry.h"
#include "runtime/top_level.h"

namespace molt::lua {

/// math.random, and the clocks and environment of os, made so that a seed and a journal decide a game, and so
/// that a file's top level sees the same numbers and times whenever it runs.
class Repeatable {
    struct FirstRun;

public:
    explicit Repeatable(Vm& vm);

    /// Lives while a file's top level runs.
    class InFile {
    public:
        InFile(Repeatable& owner, const std::string& path);
        ~InFile();
        InFile(const InFile&) = delete;
        InFile& operator=(const InFile&) = delete;

    private:
        friend Repeatable;

        Repeatable& owner_;
        InFile* outer_;
        std::optional<GameTime> outer_time_;
        std::string outer_file_;
        bool repeat_;
        FirstRun& first_run_;
        std::uint64_t seed_; ///< That the files it loads start from.
        Random random_;
        bool seeded_ = false;
        std::size_t readings_ = 0;
    };

    /// Runs `body` as the game proper, even from within a top level.
    void as_game(const std::function<void()>& body);

    /// See `Game::random_mark`.
    [[nodiscard]] std::uint32_t random_mark() const {
        return static_cast<std::uint32_t>(Random(game_).next());
    }

    /// While this is set random numbers come from another stream, so that drawing changes no game.
    bool drawing = false;

private:
    struct FirstRun {
        GameTime game_time;
        std::optional<lua_Integer> unix_time;
        std::vector<double> clock_readings;
    };

    Random& stream();
    int random(lua_State* L);
    int randomseed(lua_State* L);
    int time(lua_State* L);
    int date(lua_State* L);
    int clock(lua_State* L);
    int getenv(lua_State* L);
    [[nodiscard]] std::optional<std::string> read(Reading reading, std::string_view key,
                                                  FunctionRef<std::optional<std::string>()> now) const;
    template <class T>
    [[nodiscard]] T read_number(Reading reading, T now) const;
    [[nodiscard]] lua_Integer unix_time();
    /// Of the zone that the game is told of, and of this machine's: how far ahead each is at that time.
    [[nodiscard]] std::pair<lua_Integer, lua_Integer> zones(lua_Integer time) const;

    Vm& vm_;
    Random game_, draw_;
    StringMap<FirstRun> first_runs_;
    InFile* file_ = nullptr;
    double clock_ahead_ = 0; ///< So that it doesn't go back when a replay runs out.
    lua_CFunction os_time_ = nullptr, os_date_ = nullptr;
};

} // namespace molt::lua
