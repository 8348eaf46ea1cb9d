#include "lua/reload/fingerprint.h"

#include "core/hash.h"
#include "lua/file_key.h"

namespace molt::lua {
namespace {

using Kind = Value::Kind;

std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
    const std::uint64_t product = (a * 0x9e3779b97f4a7c15 + b) * 0xbf58476d1ce4e5b9;
    return product ^ product >> 31;
}

} // namespace

std::uint64_t origin_of(Heap& heap, const Sources& sources, Value object) {
    if (object.kind != Kind::Closure && object.kind != Kind::Opaque)
        return static_cast<std::uint64_t>(object.kind);
    lua_State* L = heap.thread();
    const StackGuard guard(L);
    heap.push(object);
    if (lua_isuserdata(L, -1)) {
        const std::optional<std::string_view> key = file_key(L, -1);
        return key ? stable_hash(*key) : object.bits;
    }
    if (object.kind == Kind::Opaque) return reinterpret_cast<std::uintptr_t>(lua_tocfunction(L, -1));
    const std::optional<Sources::Lineage> lineage = sources.trace(Tag::of(L, -1));
    if (!lineage) return stable_hash(dump(L)); // made by `load`
    return reinterpret_cast<std::uintptr_t>(lineage->successor ? lineage->successor : lineage->function);
}

std::uint64_t Fingerprints::of(Value value, int depth) {
    const Snapshot::Node* node = snapshot_.find(value);
    if (!node) return mix(static_cast<std::uint64_t>(value.kind), value.bits);
    const std::uint64_t key = value.bits * (levels + 1) + static_cast<std::uint64_t>(depth);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;

    std::uint64_t hash = origin_of(heap_, sources_, value);
    // A class, or a variable that others share, may have been edited without this being another object.
    const bool shared = value.kind == Kind::Cell && node->references > 1;
    if (depth > 0 && !shared)
        for (const Entry& entry : snapshot_.entries(*node)) // a sum, since their order may differ
            hash += mix(of(entry.key, 0), of(entry.value, entry.key == metatable_key ? 0 : depth - 1));
    return known_[key] = hash;
}

} // namespace molt::lua
