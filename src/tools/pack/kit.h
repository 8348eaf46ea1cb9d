#pragma once

#include "core/log.h"
#include "tools/pack/item.h"

#include <set>

namespace molt::tools {

/// The program, modules, libraries and licences that packs are made of, as scripts/lib/bundle.py has prepared
/// them: in this installation, or in the build tree's kit/.
class Kit {
public:
    /// Throws if there is none, or it is older than the running program.
    Kit();

    /// All of a pack but the game's zip.
    [[nodiscard]] Items gather(const std::string& program, const std::set<std::string>& modules,
                               const Log& log) const;

private:
    std::filesystem::path root_;
};

} // namespace molt::tools
