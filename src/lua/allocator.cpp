#include "lua/allocator.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace molt::lua {
namespace {

constexpr std::uint64_t all_pages = ~std::uint64_t{0};

#ifdef __linux__

/// Straight from the kernel, which malloc might never give it back to. A `huge` page spares a large heap most
/// of its address translations, but is resident whole.
std::byte* take_memory(std::size_t size, std::size_t, bool huge) {
    void* mapped = mmap(nullptr, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return nullptr;
    const std::size_t before = size - reinterpret_cast<std::uintptr_t>(mapped) % size;
    std::byte* memory = static_cast<std::byte*>(mapped) + before;
    munmap(mapped, before);
    if (before < size) munmap(memory + size, size - before);
    if (huge) madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

void release_memory(std::byte* memory, std::size_t size, std::size_t) {
    munmap(memory, size);
}

#else

std::byte* take_memory(std::size_t size, std::size_t alignment, bool) {
    return static_cast<std::byte*>(operator new(size, std::align_val_t{alignment}, std::nothrow));
}

void release_memory(std::byte* memory, std::size_t, std::size_t alignment) {
    operator delete(memory, std::align_val_t{alignment});
}

#endif

} // namespace

// With room for all that a state may take, since an exception can't pass through Lua.
Allocator::Allocator() {
    chunks_.reserve(2048);
}

Allocator::~Allocator() {
    for (const Chunk& chunk : chunks_) release_memory(chunk.memory, chunk_bytes, page_bytes);
}

void* Allocator::resize(void* block, std::size_t old_size, std::size_t size) {
    if (old_size > largest && size > largest) return std::realloc(block, size);
    if (bin_of(old_size) == bin_of(size)) return block;
    void* moved = take(size);
    if (!moved) return nullptr;
    std::memcpy(moved, block, std::min(size, old_size));
    release(block, old_size);
    return moved;
}

void* Allocator::take(std::size_t size) {
    if (size > largest) return std::malloc(size);
    Bin& bin = bins_[bin_of(size)];
    while (!bin.ready) {
        if ((!bin.current || bin.next_word == bin.current->free.size()) && !turn_page(bin)) return nullptr;
        bin.base = reinterpret_cast<std::byte*>(bin.current) + bin.next_word * 64 * grain;
        bin.ready = std::exchange(bin.current->free[bin.next_word++], 0);
        bin.current->used += std::popcount(bin.ready);
    }
    return take_ready(size);
}

bool Allocator::turn_page(Bin& bin) {
    const auto index = static_cast<std::uint32_t>(&bin - bins_.data());
    const std::size_t stride = index + 1, first = sizeof(Page) / grain;
    const std::size_t capacity = (page_bytes / grain - first) / stride;
    if (Page* left = std::exchange(bin.current, nullptr)) {
        // A page with only a few gaps would scatter what is made next.
        left->review_at = static_cast<std::int32_t>(capacity - capacity / 4);
        if (left->used <= left->review_at) list(*left);
    }
    if (bin.listed) {
        bin.current = bin.listed;
        unlist(*bin.current);
    } else {
        std::byte* memory = take_page();
        if (!memory) return false;
        bin.current = new (memory) Page{.bin = index};
        for (std::size_t i = 0, at = first; i < capacity; ++i, at += stride)
            bin.current->free[at / 64] |= std::uint64_t{1} << (at % 64);
    }
    bin.current->review_at = -1;
    bin.next_word = 0;
    return true;
}

void Allocator::review(Page& page) {
    if (page.used > 0) {
        list(page);
        return;
    }
    unlist(page);
    release_page(reinterpret_cast<std::byte*>(&page));
}

void Allocator::list(Page& page) {
    page.review_at = 0;
    page.previous = nullptr;
    page.next = std::exchange(bins_[page.bin].listed, &page);
    if (page.next) page.next->previous = &page;
}

void Allocator::unlist(Page& page) {
    (page.previous ? page.previous->next : bins_[page.bin].listed) = page.next;
    if (page.next) page.next->previous = page.previous;
}

/// The lowest, so that the highest chunks drain when the heap shrinks.
std::byte* Allocator::take_page() {
    while (first_open_ < chunks_.size() && !chunks_[first_open_].unused) ++first_open_;
    if (first_open_ == chunks_.size()) {
        std::byte* memory = take_memory(chunk_bytes, page_bytes, !chunks_.empty());
        if (!memory) return nullptr;
        const auto place = std::ranges::upper_bound(chunks_, memory, {}, &Chunk::memory);
        first_open_ = static_cast<std::size_t>(place - chunks_.begin());
        chunks_.insert(place, {memory});
        ++empty_chunks_;
    }
    Chunk& chunk = chunks_[first_open_];
    if (chunk.unused == all_pages) --empty_chunks_;
    const auto first = static_cast<std::size_t>(std::countr_zero(chunk.unused));
    chunk.unused &= chunk.unused - 1;
    return chunk.memory + first * page_bytes;
}

void Allocator::release_page(std::byte* page) {
    const auto chunk = std::ranges::upper_bound(chunks_, page, {}, &Chunk::memory) - 1;
    chunk->unused |= std::uint64_t{1} << (static_cast<std::size_t>(page - chunk->memory) / page_bytes);
    first_open_ = std::min(first_open_, static_cast<std::size_t>(chunk - chunks_.begin()));
    if (chunk->unused != all_pages) return;
    ++empty_chunks_;
    // A heap swings to two or three times its least size between collections, so that much is kept.
    while (empty_chunks_ > 2 * (chunks_.size() - empty_chunks_) + 1) {
        const auto last = std::ranges::find(chunks_.rbegin(), chunks_.rend(), all_pages, &Chunk::unused);
        release_memory(last->memory, chunk_bytes, page_bytes);
        chunks_.erase(last.base() - 1);
        --empty_chunks_;
    }
}

} // namespace molt::lua
