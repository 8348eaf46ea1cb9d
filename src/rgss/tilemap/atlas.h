#pragma once

#include "rgss/tilemap/tiles.h"

#include <memory>
#include <unordered_map>

namespace molt {
class Sheet;
}

namespace molt::rgss {

/// The coats of one cell at one depth, from the bottom.
class Stack {
public:
    static constexpr int most = 8;

    /// Ignores one of the kind `None`, and any past the most.
    void add(Coat coat) {
        if (coat.kind != Coat::Kind::None && count_ < coats_.size()) coats_[count_++] = coat;
    }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] const Coat* begin() const { return coats_.data(); }
    [[nodiscard]] const Coat* end() const { return begin() + count_; }

    friend bool operator==(const Stack&, const Stack&) = default;

private:
    std::array<Coat, most> coats_{};
    std::size_t count_ = 0;
};

/// Paints each stack of tiles once, when it first comes into view. So a cell is one quad however many layers
/// and quarters it has, a map is drawn from one texture, and a tileset of any size never goes to the GPU.
class TileAtlas {
public:
    struct Picture {
        std::shared_ptr<Sheet> sheet; ///< Null if it is wholly clear.
        PixelRect place;
    };

    /// The result lasts until the next `clear`.
    [[nodiscard]] const Picture& picture(const Stack& stack, const TileSheets& sheets);
    [[nodiscard]] std::size_t size() const { return pictures_.size(); }
    void clear() { pictures_.clear(); }

private:
    struct Hash {
        std::size_t operator()(const Stack& stack) const;
    };

    std::unordered_map<Stack, Picture, Hash> pictures_;
    /// No place is ever painted twice, since a frame that is not yet rendered may use it. A full page goes
    /// with the last of its pictures.
    std::shared_ptr<Sheet> page_;
    int used_ = 0;
};

} // namespace molt::rgss
