#pragma once

#include "draw/draw_list.h"
#include "draw/shelves.h"

#include <unordered_map>

namespace molt {

/// Copies of small images on one sheet, so that a frame which keeps changing among them takes few draw calls.
/// The picture is the same. A game that changes image seldom never gets one.
///
/// A copy is never brought up to date, since an edit or a reload makes another `Sheet`. So targets are left
/// off, as are sheets that have been pasted onto.
class Collage {
public:
    /// Neighbouring batches, as one.
    struct Merged {
        Batch batch;
        std::span<const Quad> quads; ///< To take the place of the list's, until the next `merge`.
        std::size_t batches = 0;
    };

    explicit Collage(gpu::Device& device) : device_(device) {}

    /// Comes before each list is drawn, since only then may copies be painted over.
    void begin(const DrawList& list);
    /// As many of the list's batches as it can, starting at `first`; or nothing, if that isn't worth it.
    [[nodiscard]] std::optional<Merged> merge(const DrawList& list, std::size_t first);

private:
    struct Copy {
        std::weak_ptr<Sheet> original; ///< Tells it from a later sheet at the same address.
        Vec2 origin, scale;            ///< From the original's texture coordinates to the collage's.
        float thinnest = 0;            ///< In pixels. A thinner quad may sample beyond the border.
        int area = 0;
    };

    /// Null if there is no room for it.
    [[nodiscard]] const Copy* copy_of(const std::shared_ptr<Sheet>& original);
    /// Adds the batch's quads to `quads_`, and gives the kind that they now need; or else does nothing.
    [[nodiscard]] std::optional<Quad::Kind> take(const DrawList& list, const Batch& batch);
    void start_again();

    gpu::Device& device_;
    std::shared_ptr<Sheet> sheet_;
    int growth_ = 0; ///< How many times its sides have doubled.
    Shelves shelves_;
    std::unordered_map<const Sheet*, Copy> copies_;
    std::vector<Quad> quads_;
    bool wanted_ = false, full_ = false;
    int lists_since_start_ = 0, lists_since_use_ = 0;
};

} // namespace molt
