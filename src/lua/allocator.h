#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <vector>

#if defined(__SANITIZE_ADDRESS__)
#define MOLT_POOLED_BYTES 0
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define MOLT_POOLED_BYTES 0
#endif
#endif
#ifndef MOLT_POOLED_BYTES
#define MOLT_POOLED_BYTES 512
#endif

namespace molt::lua {

/// Memory for a Lua state, aligned as malloc's is. Callers say how large a block is, so it needs no header.
///
/// Small blocks lie in pages that each hold one size, and are handed out in order of address. So what a
/// script makes together lies together, however long it has run, and the collector's sweeps are straight runs
/// too.
class Allocator {
public:
    /// Larger blocks are malloc's. Under AddressSanitizer all are, since a pool would hide a use after free.
    static constexpr std::size_t largest = MOLT_POOLED_BYTES;

    Allocator();
    ~Allocator();
    Allocator(const Allocator&) = delete;
    Allocator& operator=(const Allocator&) = delete;

    /// Like malloc. `size` is more than 0.
    [[nodiscard]] void* take(std::size_t size);

    /// A block of up to `largest` bytes if one is at hand, as it mostly is, or else null.
    [[nodiscard]] void* take_ready(std::size_t size) {
        Bin& bin = bins_[bin_of(size)];
        if (!bin.ready) return nullptr;
        std::byte* block = bin.base + static_cast<std::size_t>(std::countr_zero(bin.ready)) * grain;
        bin.ready &= bin.ready - 1;
        prefetch(block, look_ahead);
        return block;
    }

    /// Like realloc, of a block that isn't null.
    [[nodiscard]] void* resize(void* block, std::size_t old_size, std::size_t size);

    /// Like free, of a block that isn't null.
    void release(void* block, std::size_t size) {
        if (size > largest) {
            std::free(block);
            return;
        }
        prefetch(block, -look_ahead); // Lua sweeps from its newest object to its oldest
        const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) % page_bytes;
        Page& page = *reinterpret_cast<Page*>(static_cast<std::byte*>(block) - offset);
        page.free[offset / grain / 64] |= std::uint64_t{1} << (offset / grain % 64);
        if (--page.used == page.review_at) [[unlikely]]
            review(page);
    }

    /// What it has from the system for small blocks, in use or not.
    [[nodiscard]] std::size_t pooled_bytes() const { return chunks_.size() * chunk_bytes; }

private:
    static constexpr std::size_t grain = 16, page_bytes = std::size_t{32} << 10;
    static constexpr std::size_t chunk_bytes = 64 * page_bytes;
    static constexpr std::ptrdiff_t look_ahead = 1024;

    /// The start of a page. It is its bin's current one, or is listed there as having room, or else is full.
    struct alignas(grain) Page {
        std::int32_t used = 0; ///< With the blocks that its bin has ready.
        std::int32_t review_at =
            -1; ///< The `used` at which it moves on: full to listed, and listed to unused.
        std::uint32_t bin = 0;
        Page *previous = nullptr, *next = nullptr;
        std::array<std::uint64_t, page_bytes / grain / 64>
            free{}; ///< A bit for each free block's first grain.
    };

    struct Bin {
        std::uint64_t ready = 0;   ///< A word that has been taken out of the current page's `free`.
        std::byte* base = nullptr; ///< What its bit 0 stands for.
        Page* current = nullptr;
        std::size_t next_word = 0;
        Page* listed = nullptr;
    };

    struct Chunk {
        std::byte* memory = nullptr;
        std::uint64_t unused = ~std::uint64_t{0}; ///< A bit for each page.
    };

    static std::size_t bin_of(std::size_t size) { return (size - 1) / grain; }

    static void prefetch([[maybe_unused]] const void* block, [[maybe_unused]] std::ptrdiff_t offset) {
#ifdef __GNUC__
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside the block's chunk.
        __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::intptr_t>(block) + offset));
#endif
    }

    bool turn_page(Bin& bin);
    void review(Page& page);
    void list(Page& page);
    void unlist(Page& page);
    std::byte* take_page();
    void release_page(std::byte* page);

    std::array<Bin, largest / grain + 1> bins_;
    std::vector<Chunk> chunks_;  ///< By address.
    std::size_t first_open_ = 0; ///< The chunks before this one have no unused page.
    std::size_t empty_chunks_ = 0;
};

} // namespace molt::lua
