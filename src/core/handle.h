#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace molt {

/// Names an object in a `Pool`. The generation tells it from a later object in the same slot.
template <class T>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0; ///< 0 names nothing.

    friend bool operator==(Handle, Handle) = default;
    explicit operator bool() const { return generation != 0; }
};

/// Owns objects that are reached by handle. They never move, and a stale handle finds nothing.
template <class T>
class Pool {
public:
    Handle<T> add(T object) {
        auto owned = std::make_unique<T>(std::move(object));
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        slots_[index].object = std::move(owned);
        return {index, slots_[index].generation};
    }

    void remove(Handle<T> handle) {
        if (!find(handle)) return;
        slots_[handle.index].object.reset();
        ++slots_[handle.index].generation;
        free_.push_back(handle.index);
    }

    [[nodiscard]] T* find(Handle<T> handle) const {
        if (handle.index >= slots_.size() || slots_[handle.index].generation != handle.generation)
            return nullptr;
        return slots_[handle.index].object.get();
    }

    [[nodiscard]] std::size_t size() const { return slots_.size() - free_.size(); }

    /// Calls `visit(handle, object)` for each object. It may remove objects.
    template <class Visit>
    void each(Visit visit) const {
        for (std::uint32_t i = 0; i < slots_.size(); ++i)
            if (slots_[i].object) visit(Handle<T>{i, slots_[i].generation}, *slots_[i].object);
    }

private:
    struct Slot {
        std::unique_ptr<T> object;
        std::uint32_t generation = 1;
    };
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
};

} // namespace molt
