#pragma once

#include "core/error.h"
#include "core/handle.h"

#include <array>
#include <limits>

namespace molt::world {

/// A slot's number. Which slot a thing gets can depend on the collector, so no result may.
using Index = std::uint32_t;
inline constexpr Index none = std::numeric_limits<Index>::max();

/// Like a `Pool`, for objects that are small and many: they lie side by side, and never move.
template <class T>
class Slots {
public:
    static constexpr Index most = 4'000'000;

    /// `what` is the plural, for the error when there are too many.
    Handle<T> add(T object, std::string_view what) {
        if (free_.empty()) {
            if (limit_ == most) fail("there can be at most {} {} at once", most, what);
            if (limit_ % chunk_size == 0) chunks_.push_back(std::make_unique<Chunk>());
            free_.push_back(limit_++);
        }
        const Index index = free_.back();
        free_.pop_back();
        (*this)[index] = std::move(object);
        ++size_;
        return {index, ++generation(index)};
    }

    void remove(Index index) {
        retire(index);
        reuse(index);
    }
    /// The two halves of `remove`: after the first the object is gone, and after the second its slot is free.
    void retire(Index index) {
        ++generation(index);
        --size_;
        (*this)[index] = T();
    }
    void reuse(Index index) { free_.push_back(index); }

    [[nodiscard]] T* find(Handle<T> handle) const {
        return handle && handle.index < limit_ && generation(handle.index) == handle.generation
                   ? &(*this)[handle.index]
                   : nullptr;
    }
    T& operator[](Index index) const { return chunks_[index / chunk_size]->objects[index % chunk_size]; }
    [[nodiscard]] bool used(Index index) const { return generation(index) % 2 == 1; }
    [[nodiscard]] Handle<T> handle(Index index) const {
        return index == none ? Handle<T>() : Handle<T>{index, generation(index)};
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Every index is less than this.
    [[nodiscard]] Index limit() const { return limit_; }
    [[nodiscard]] std::size_t bytes() const {
        return chunks_.size() * sizeof(Chunk) + free_.capacity() * sizeof(Index);
    }

private:
    static constexpr Index chunk_size = 256;
    struct Chunk {
        std::array<T, chunk_size> objects{};
        std::array<std::uint32_t, chunk_size> generations{}; ///< Odd while in use.
    };

    [[nodiscard]] std::uint32_t& generation(Index index) const {
        return chunks_[index / chunk_size]->generations[index % chunk_size];
    }

    std::vector<std::unique_ptr<Chunk>> chunks_;
    std::vector<Index> free_;
    Index limit_ = 0;
    std::size_t size_ = 0;
};

/// Makes room for `index` in an array that runs beside some `Slots`, with little to spare.
template <class T>
void cover(std::vector<T>& array, Index index) {
    if (index < array.size()) return;
    if (index >= array.capacity()) array.reserve(index + index / 4 + 64);
    array.resize(std::size_t{index} + 1);
}

template <class... T>
std::size_t bytes_of(const std::vector<T>&... arrays) {
    return ((arrays.capacity() * sizeof(T)) + ...);
}

} // namespace molt::world
