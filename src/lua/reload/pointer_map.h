#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace molt::lua {

/// From addresses to small numbers, with open addressing: a walk of the heap looks up every object.
class PointerMap {
public:
    /// The number for `key`, and whether it has only now been added, as 0. Valid until the next insertion.
    std::pair<std::uint32_t&, bool> insert(const void* key) {
        if (size_ * 2 >= slots_.size()) grow();
        Slot& slot = slots_[position(key)];
        const bool added = slot.key == nullptr;
        slot.key = key;
        size_ += added ? 1 : 0;
        return {slot.value, added};
    }

    /// 0 if it isn't there.
    [[nodiscard]] std::uint32_t find(const void* key) const { return slots_[position(key)].value; }

    [[nodiscard]] bool has(const void* key, std::uint32_t value) const {
        const Slot& slot = slots_[position(key)];
        return slot.key && slot.value == value;
    }

private:
    struct Slot {
        const void* key = nullptr;
        std::uint32_t value = 0;
    };

    [[nodiscard]] std::size_t position(const void* key) const {
        const std::size_t mask = slots_.size() - 1;
        // Objects made one after another are met one after another, so neighbours are kept near.
        const auto address = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(key));
        auto at =
            static_cast<std::size_t>(((address >> 12) * 0x9e3779b97f4a7c15 >> 32) + (address >> 6 & 63)) &
            mask;
        while (slots_[at].key && slots_[at].key != key) at = (at + 1) & mask;
        return at;
    }

    void grow() {
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 4));
        for (const Slot& slot : old)
            if (slot.key) slots_[position(slot.key)] = slot;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(1024);
    std::size_t size_ = 0;
};

} // namespace molt::lua
