#pragma once

#include "lua/reload/pairing.h"

#include <map>
#include <memory>
#include <set>

namespace molt::lua {

/// The last good version of each script, and the older ones whose code is still about.
/// Copies are cheap, and a failed reload goes back to one.
class Sources {
public:
    /// What is known of the function that a tag names.
    struct Lineage {
        const Version* version = nullptr;
        const Version::Function* function = nullptr;
        const Version* current = nullptr;
        const Version::Function* successor = nullptr; ///< In `current`; null if it has no pair there.
        Fate::Kind fate = Fate::Kind::Paired;

        [[nodiscard]] bool outdated() const { return version != current; }
        [[nodiscard]] bool edited() const {
            return !successor || successor->code_hash != function->code_hash;
        }
    };

    [[nodiscard]] const Version* current(std::string_view path) const;

    /// Makes `text` the current version of `path`. Throws a `ScriptError` for a syntax error.
    const Version& add(lua_State* L, const std::string& path, std::string text);

    [[nodiscard]] std::optional<Lineage> trace(std::optional<Tag> tag) const;

    /// Whether any current script has `word` in its code.
    [[nodiscard]] bool mention(std::string_view word) const;

    /// Forgets the old versions that aren't in `in_use`.
    void prune(const std::set<std::uint32_t>& in_use);

private:
    struct Known {
        std::shared_ptr<const Version> version;
        std::vector<Fate> fates; ///< In the current version; empty for that one itself.
    };

    std::map<std::uint32_t, Known> versions_;
    std::map<std::string, const Version*, std::less<>> current_;
    /// Shared by copies, since a closure from a failed reload may outlive it.
    std::shared_ptr<std::uint32_t> last_id_ = std::make_shared<std::uint32_t>();
};

/// "file:line" of the innermost frame of `thread` whose function has been edited since, or "".
[[nodiscard]] std::string edited_frame(const Sources& sources, lua_State* thread);

} // namespace molt::lua
