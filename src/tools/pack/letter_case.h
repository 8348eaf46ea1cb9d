#pragma once

#include "core/log.h"
#include "tools/pack/item.h"

#include <set>
#include <vector>

namespace molt::tools {

/// Finds what works on a file system that ignores letter case and not in a zip, or the other way round.
class LetterCase {
public:
    /// Warns of any two files or folders whose names differ only by case.
    LetterCase(const Items& files, const Log& log);

    /// Warns if `text`, on that line of `file`, is a path or starts with a folder that is there only in
    /// another case. It may be meant from the game's root, or from beside `file`.
    void check_path(const std::string& file, int line, std::string_view text) const;
    /// The same for what is given to `require`.
    void check_module(const std::string& file, int line, std::string_view name) const;

private:
    struct Less {
        bool operator()(const std::string& a, const std::string& b) const;
    };

    /// Whether one of the paths that `text` may mean is there, in any case.
    bool check(const std::string& file, int line, std::string_view text,
               const std::vector<std::string>& meanings) const;

    const Log& log_;
    std::set<std::string> paths_; ///< Those of folders end in `/`.
    std::set<std::string, Less> caseless_;
};

} // namespace molt::tools
