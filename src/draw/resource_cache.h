#pragma once

#include "core/handle.h"
#include "core/hash.h"

namespace molt {

/// What a `ResourceCache` keeps about each of its objects.
struct Resource {
    std::string key;
    int holds = 0;        ///< By scripts and other resources.
    int idle_seconds = 0; ///< Since it was last asked for.
};

/// Gives the same object for the same key, and frees one that nothing holds or asks for.
template <class T>
class ResourceCache {
public:
    static constexpr int seconds_kept = 5;

    /// Counts as asking for it. The handle is null if there is none.
    [[nodiscard]] Handle<T> ask(std::string_view key) {
        const Handle<T> handle = peek(key);
        if (handle) find(handle)->idle_seconds = 0;
        return handle;
    }

    [[nodiscard]] Handle<T> peek(std::string_view key) const {
        const auto found = by_key_.find(key);
        return found == by_key_.end() ? Handle<T>() : found->second;
    }

    Handle<T> add(std::string_view key, T resource) {
        resource.key = key;
        return by_key_[std::string(key)] = pool_.add(std::move(resource));
    }

    /// Whether nothing holds it, and it hasn't been asked for lately.
    [[nodiscard]] static bool unwanted(const T& resource) {
        return resource.idle_seconds > seconds_kept && resource.holds == 0;
    }
    void remove(Handle<T> handle) {
        by_key_.erase(find(handle)->key);
        pool_.remove(handle);
    }

    [[nodiscard]] T* find(Handle<T> handle) const { return pool_.find(handle); }
    [[nodiscard]] std::size_t size() const { return pool_.size(); }
    void each(const auto& visit) const { pool_.each(visit); }

    /// Call it once a second. `freeing` sees each object just before it goes. Returns whether an object
    /// has just outstayed its time only by being held, perhaps by a script's garbage.
    bool age(const auto& freeing) {
        bool overdue = false;
        pool_.each([&](Handle<T> handle, T& resource) {
            if (resource.idle_seconds == seconds_kept && resource.holds > 0) overdue = true;
            if (resource.idle_seconds <= seconds_kept) ++resource.idle_seconds;
            if (!unwanted(resource)) return;
            freeing(resource);
            remove(handle);
        });
        return overdue;
    }

private:
    Pool<T> pool_;
    StringMap<Handle<T>> by_key_;
};

} // namespace molt
