#pragma once

#include "draw/sheet.h"
#include "gpu/render_state.h"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace molt {

/// The one primitive of 2D drawing, as quads.wgsl reads it.
struct Quad {
    enum class Kind : std::uint32_t {
        Sprite,   ///< `data` is the texture's left, top, right and bottom.
        Region,   ///< The same, and the filter never reaches beyond them.
        Box,      ///< `data` is half the width and height, the corner radius and the border's thickness.
        Triangle, ///< `data` is half the width and height. Its tip is at the top.
        Hexagon,  ///< The same. Its tips are at the sides.
        Solid,    ///< Any four corners: `data` starts with the last.
        Fade,     ///< The same, fading out from the first two corners to the others.
    };

    std::array<Vec2, 3> corners; ///< Top left, top right and bottom left, in clip space.
    std::array<float, 4> data;
    Color color;
    Kind kind;
};

/// One of a crowd of quads that differ only in place and colour, in a quarter of the bytes.
struct Stamp {
    Vec2 at; ///< Added to the corners of the crowd's model.
    Color color;
};

/// One of a crowd that differ in size and turn too. posed_crowd.h makes them.
struct PosedStamp {
    /// Two 16-bit numbers: how far it goes along each of the model's axes, whose ends are `steps` from the
    /// centre.
    using Way = std::uint32_t;
    static constexpr float steps = 1 << 14;

    Vec2 at;
    Color color;
    Way across, down; ///< From its centre to its right side, and to its bottom.
};

/// What a batch's stamps are.
enum class Crowd : std::uint8_t { None, Alike, Posed };

/// What quads must share to be drawn in one call.
struct DrawState {
    std::shared_ptr<Sheet> target;
    PixelRect scissor;
    gpu::Blend blend = gpu::Blend::Alpha;

    friend bool operator==(const DrawState&, const DrawState&) = default;
};

struct Batch {
    DrawState state;
    std::optional<Color> clear;   ///< For the whole target, before the quads.
    bool wipes = false;           ///< Whether that clear took the place of earlier drawing.
    std::shared_ptr<Sheet> sheet; ///< Null if there are only shapes.
    gpu::Filter filter = gpu::Filter::Linear;
    /// Of its quads' kinds, the furthest down the enum. It decides how cheap a shader will do.
    Quad::Kind last_kind = Quad::Kind::Sprite;
    std::uint32_t first = 0, count = 0;
    std::uint32_t steps = 0;     ///< How many steps of the frame's `PassList` come before it.
    Crowd crowd = Crowd::None;   ///< A crowd's one quad is only the model for its stamps.
    std::uint32_t stamps_at = 0; ///< In bytes. A crowd's is a multiple of its `stamp_size`.
    std::uint32_t stamps = 0;

    [[nodiscard]] std::uint32_t drawn() const { return crowd == Crowd::None ? count : stamps; }
    [[nodiscard]] std::uint32_t stamp_size() const {
        return crowd == Crowd::Posed ? sizeof(PosedStamp) : sizeof(Stamp);
    }
};

/// A frame's drawing, in call order and already batched. It keeps its memory between frames.
class DrawList {
public:
    static constexpr std::size_t max_quads = 4'000'000;
    /// Each change of target starts a render pass, for which the driver takes tens of kilobytes.
    static constexpr int max_passes = 10'000;

    /// The state of the quads added from here on.
    void set_state(const DrawState& state);
    void clear_target(Color color);

    /// Adds a quad that samples `sheet`, for the caller to fill in.
    Quad& add(const std::shared_ptr<Sheet>& sheet, gpu::Filter filter, Quad::Kind kind) {
        if (!open_ || open_->sheet != sheet || open_->filter != filter) [[unlikely]]
            open_for(sheet, filter);
        return append(kind);
    }

    /// Adds a quad that samples nothing, and so joins any batch.
    Quad& add(Quad::Kind kind) {
        if (!open_) [[unlikely]]
            open();
        return append(kind);
    }

    /// Room for up to `count` quads of the batch that `add` would use, for a caller with many to fill in.
    /// `keep` must come next, with the number filled and the furthest of their kinds.
    [[nodiscard]] Quad* reserve(std::size_t count, const std::shared_ptr<Sheet>& sheet, gpu::Filter filter);
    void keep(std::size_t count, Quad::Kind last_kind);

    /// Starts a batch of copies of `model`, whose corners are about the origin. They are then added as
    /// above, before anything else is.
    void start_crowd(Crowd kind, const Quad& model, const std::shared_ptr<Sheet>& sheet, gpu::Filter filter);
    template <class T>
    [[nodiscard]] T* reserve_stamps(std::size_t count) {
        return static_cast<T*>(room_for_stamps(count));
    }
    void keep_stamps(std::size_t count);

    /// What is added from here to `end_underlay` goes under all the drawing onto the current target, and over
    /// the clears that came before any. False if a later clear would cover it.
    [[nodiscard]] bool begin_underlay();
    /// The `PassList` must follow suit: its steps from `first` on move to `to`.
    struct MovedSteps {
        std::uint32_t first = 0, to = 0;
    };
    MovedSteps end_underlay();

    /// What is added from here on comes after that many steps of the `PassList`.
    void follow_steps(std::uint32_t steps);
    /// Whether anything comes after that many steps; given a `target`, anything onto it.
    [[nodiscard]] bool has_drawn_after(std::size_t steps, const Sheet* target = nullptr) const {
        for (auto batch = batches_.rbegin(); batch != batches_.rend() && batch->steps >= steps; ++batch)
            if (!target || batch->state.target.get() == target) return true;
        return false;
    }

    /// Takes back all that was drawn onto `target`.
    void discard(const Sheet& target);
    void reset();

    [[nodiscard]] std::span<const Quad> quads() const { return {quads_.data(), used_}; }
    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
    [[nodiscard]] std::span<const std::byte> stamps() const { return {stamps_.data(), stamps_used_}; }
    /// Of quads and stamps together.
    [[nodiscard]] std::size_t count_drawn() const;

private:
    Quad& append(Quad::Kind kind) {
        if (used_ == quads_.size()) [[unlikely]]
            grow();
        ++open_->count;
        open_->last_kind = std::max(open_->last_kind, kind);
        Quad& quad = quads_[used_++];
        quad.kind = kind;
        return quad;
    }
    void start_batch(std::optional<Color> clear);
    void open();
    void open_for(const std::shared_ptr<Sheet>& sheet, gpu::Filter filter);
    void grow();
    void* room_for_stamps(std::size_t count);

    std::vector<Quad> quads_;
    std::vector<std::byte> stamps_;
    std::size_t used_ = 0, stamps_used_ = 0;
    std::vector<Batch> batches_;
    struct Underlay {
        std::size_t base = 0,
                    first = 0;   ///< The batch with the clear to follow, and the underlay's own first.
        std::uint32_t steps = 0; ///< How many there were at its start.
    };
    std::optional<Underlay> underlay_;
    std::size_t settled_ = 0; ///< The batches before this one may be out of order, so a clear leaves them.
    int passes_ = 0;
    std::uint32_t steps_ = 0;
    DrawState state_;
    Batch* open_ = nullptr; ///< The last batch, if it is known to have the current state.
};

} // namespace molt
