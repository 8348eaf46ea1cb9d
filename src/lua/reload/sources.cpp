#include "lua/reload/sources.h"

#include "core/error.h"

#include <algorithm>

namespace molt::lua {

const Version* Sources::current(std::string_view path) const {
    const auto found = current_.find(path);
    return found == current_.end() ? nullptr : found->second;
}

const Version& Sources::add(lua_State* L, const std::string& path, std::string text) {
    const Version* previous = current(path);
    if (previous && previous->text == text) return *previous;
    const auto version = std::make_shared<const Version>(L, ++*last_id_, path, std::move(text));

    if (previous) {
        const std::vector<Fate> step = pair_functions(*previous, *version);
        for (auto& [id, known] : versions_) {
            if (known.version->path != path || known.version.get() == previous) continue;
            // One that lost its pair may find it again, as when an edit is undone.
            const std::vector<Fate> direct = pair_functions(*known.version, *version);
            for (std::size_t i = 0; i < known.fates.size(); ++i) {
                Fate& fate = known.fates[i];
                fate = fate.kind == Fate::Kind::Paired ? step[fate.function] : direct[i];
            }
        }
        versions_.at(previous->id).fates = step;
    }
    versions_[version->id] = {version};
    return *(current_[path] = version.get());
}

std::optional<Sources::Lineage> Sources::trace(std::optional<Tag> tag) const {
    const auto found = tag ? versions_.find(tag->version) : versions_.end();
    if (!tag || found == versions_.end()) return std::nullopt;
    const auto& [version, fates] = found->second;
    const Version::Function* function = &version->functions.at(tag->function);
    if (fates.empty()) return Lineage{version.get(), function, version.get(), function};
    const Version* latest = current(version->path);
    const Fate fate = fates[tag->function];
    return Lineage{version.get(), function, latest,
                   fate.kind == Fate::Kind::Paired ? &latest->functions[fate.function] : nullptr, fate.kind};
}

bool Sources::mention(std::string_view word) const {
    return std::ranges::any_of(current_,
                               [&](const auto& entry) { return entry.second->mentions(word, true); });
}

void Sources::prune(const std::set<std::uint32_t>& in_use) {
    std::erase_if(versions_, [&](const auto& entry) {
        return !entry.second.fates.empty() && !in_use.contains(entry.first);
    });
}

std::string edited_frame(const Sources& sources, lua_State* thread) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread, level, &frame); ++level) {
        lua_getinfo(thread, "Sl", &frame);
        const std::optional<Sources::Lineage> lineage = sources.trace(Tag::of(frame));
        if (lineage && lineage->edited() && frame.currentline > 0)
            return fmt("{}:{}", frame.source + 1, frame.currentline);
    }
    return {};
}

} // namespace molt::lua
