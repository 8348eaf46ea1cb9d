#pragma once

#include "files/watcher.h"
#include "tools/haxe/project.h"

#include <set>

namespace molt::tools::haxe {

/// Watches the files that a project is compiled from.
class Sources {
public:
    using Paths = std::set<std::filesystem::path>;

    Sources();

    /// Takes up the project's files, and returns those that are new or have gone.
    Paths scan(const Project& project);
    /// Those saved with other content since the last call. Never blocks.
    [[nodiscard]] Paths saved();
    /// Those written to since the last call, even if they hold what they did. A compiler that was reading
    /// may have seen something else.
    [[nodiscard]] Paths touched();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    Watcher watcher_;
    std::map<std::filesystem::path, Stamp> stamps_;
    std::filesystem::path root_;
};

} // namespace molt::tools::haxe
