#pragma once

#include "draw/text/typesetter.h"

#include <list>
#include <string>
#include <unordered_map>

namespace molt {

/// The layouts used lately. Text that changes now and then takes over the storage of its older selves.
class LayoutCache {
public:
    /// The least recently used go to stay within these, though the newest stays whatever its size.
    static constexpr std::size_t most_entries = 8192, most_bytes = 8 << 20;
    /// After so many frames unused, an entry may be taken over, and then it is freed.
    static constexpr std::uint64_t frames_until_spare = 30, frames_until_freed = 300;

    /// Null if it isn't there. The result is valid until the next `store`.
    [[nodiscard]] const TextLayout* find(std::string_view key);
    /// Whether it was asked this about `key` lately. Text that is new in every frame isn't worth storing.
    [[nodiscard]] bool recurs(std::string_view key);
    /// `key` must not be there already.
    const TextLayout& store(std::string_view key, const TextLayout& layout);
    void end_frame();

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Entry {
        std::string key;
        TextLayout layout;
        std::uint64_t last_used = 0;

        [[nodiscard]] std::size_t bytes() const;
    };
    using Entries = std::list<Entry>;

    void drop_oldest();

    Entries entries_; ///< The most recently used first.
    std::unordered_map<std::string_view, Entries::iterator> index_;
    std::vector<std::uint32_t> met_; ///< Hashes of keys, with linear probing. 0 is none.
    std::size_t met_count_ = 0;
    std::size_t bytes_ = 0;
    std::uint64_t frame_ = 0;
};

} // namespace molt
