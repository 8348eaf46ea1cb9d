#pragma once

#include "core/log.h"
#include "core/stopwatch.h"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <unordered_map>
#include <vector>

namespace molt {

class TraceFile;

/// Times named zones of the game's thread, for `--profile`. Zones always nest: ending one ends all that were
/// begun inside it. With no file it does nothing.
class Profiler {
public:
    /// 0 is no zone.
    using ZoneId = std::uint64_t;
    enum class Owner { Engine, Game };

    /// Deeper zones are left out, and longer names cut.
    static constexpr std::size_t max_depth = 256, longest_name = 200;

    /// `file` may be empty. Throws if it can't be written.
    Profiler(const std::filesystem::path& file, const Log& log);
    ~Profiler();

    [[nodiscard]] bool active() const { return file_ != nullptr; }

    [[nodiscard]] ZoneId begin(std::string_view name, Owner owner);
    /// Does nothing if it isn't open.
    void end(ZoneId id);
    /// One of the engine's that has just ended, and began after every zone that is open.
    void add_past(std::string_view name, double seconds);
    /// A point on the graph of that name.
    void count(std::string_view name, double value);
    /// Puts what has ended in the file.
    void flush();

    // A coroutine's zones stop while it is suspended, and go on inside whatever resumes it.

    /// `again` is whether it has yielded before. Returns the depth to give to `leave`.
    [[nodiscard]] std::size_t enter(const void* coroutine, bool again);
    void leave(const void* coroutine, std::size_t depth, bool yielded);

    /// One of the engine's, for as long as it lives.
    class Zone {
    public:
        Zone(Profiler& profiler, std::string_view name)
            : profiler_(profiler), id_(profiler.begin(name, Owner::Engine)) {}
        ~Zone() { profiler_.end(id_); }
        Zone(const Zone&) = delete;
        Zone& operator=(const Zone&) = delete;

    private:
        Profiler& profiler_;
        ZoneId id_;
    };

private:
    struct Open {
        ZoneId id = 0;
        std::string name;
        Owner owner = Owner::Engine;
        double start = 0;
    };

    void end_down_to(std::size_t depth);

    std::unique_ptr<TraceFile> file_;
    Stopwatch clock_;
    ZoneId last_id_ = 0;
    double last_change_ = 0; ///< When a zone last began or ended.
    std::vector<Open> open_;
    std::unordered_map<const void*, std::vector<Open>> suspended_;
};

} // namespace molt
