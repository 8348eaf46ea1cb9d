#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace molt::lua {

/// malloc, with freed small blocks kept for reuse. The collector frees vectors and options tables by the
/// thousand, which overflows malloc's own cache. Callers say how large a block is, so it needs no header.
class Allocator {
public:
    Allocator() = default;
    ~Allocator() {
        for (Bin& bin : bins_)
            while (bin.first) std::free(std::exchange(bin.first, bin.first->next));
    }
    Allocator(const Allocator&) = delete;
    Allocator& operator=(const Allocator&) = delete;

    /// Like realloc. `size` is more than 0, and `old_size` is 0 if `block` is null.
    [[nodiscard]] void* resize(void* block, std::size_t old_size, std::size_t size) {
        if (size > largest) return std::realloc(block, size);
        void* moved = take(bin_of(size));
        if (moved && block) {
            std::memcpy(moved, block, std::min(size, old_size));
            release(block, old_size);
        }
        return moved;
    }

    void release(void* block, std::size_t size) {
        if (!block) return;
        if (size > largest || bins_[bin_of(size)].count == most_kept) {
            std::free(block);
            return;
        }
        Bin& bin = bins_[bin_of(size)];
        bin.first = new (block) Free{bin.first};
        ++bin.count;
    }

private:
    struct Free {
        Free* next = nullptr;
    };
    struct Bin {
        Free* first = nullptr;
        std::size_t count = 0;
    };

    // Blocks hold 8 bytes more than a multiple of 16, as malloc's do anyway.
    static constexpr std::size_t step = 16, extra = 8, bin_count = 13;
    static constexpr std::size_t largest = (bin_count - 1) * step + extra;
#ifdef __SANITIZE_ADDRESS__
    static constexpr std::size_t most_kept = 0; // reuse would hide a use after free
#else
    static constexpr std::size_t most_kept = 32768; ///< In each bin: under 50 MB in all.
#endif

    static std::size_t bin_of(std::size_t size) { return (size + step - extra - 1) / step; }

    void* take(std::size_t index) {
        Bin& bin = bins_[index];
        if (!bin.first) return std::malloc(index * step + extra);
        --bin.count;
        return std::exchange(bin.first, bin.first->next);
    }

    std::array<Bin, bin_count> bins_;
};

} // namespace molt::lua
