#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace molt {

struct GameTime {
    std::int64_t frame = 0;
    double seconds = 0;
};

/// What the engine does differently for a script's top level, which runs again with every save: the
/// clock stands still, calls that act are refused, and declarations can be taken back.
class TopLevel {
public:
    /// The time that the running top level sees; none when no top level is running.
    std::optional<GameTime> time;

    /// Hears of each file that a top level reads, so that it can run again when the file changes.
    std::function<void(std::string_view path)> on_file_used;

    void uses_file(std::string_view path) const {
        if (running() && on_file_used) on_file_used(path);
    }

    [[nodiscard]] bool running() const { return time.has_value(); }

    /// The top level of `path` is starting. Returns the file to pass to `leave`.
    [[nodiscard]] std::string enter(const std::string& path);
    void leave(std::string outer) { file_ = std::move(outer); }

    /// Whether this is a top level declaring `key` just as it did last time. That is no edit, so
    /// whatever the game has made of it since should stay. `retract` runs once the source stops declaring it.
    [[nodiscard]] bool repeats(const std::string& key, std::uint64_t content,
                               std::function<void()> retract = {});

    /// Notes how to take back a declaration, if a reload that may fail is under way.
    void on_undo(std::function<void()> undo);

    void begin_reload() { reloading_ = true; }
    void end_reload(bool succeeded);
    [[nodiscard]] bool reloading() const { return reloading_; }

private:
    struct Declaration {
        std::uint64_t content = 0;
        std::string file;
        std::function<void()> retract;
    };

    std::string file_;
    std::map<std::string, Declaration> declared_;
    std::set<std::string> files_run_, keys_seen_; ///< In the reload under way.
    std::vector<std::function<void()>> undo_;
    bool reloading_ = false;
};

} // namespace molt
