#include "draw/collage.h"

#include "gpu/texture.h"

namespace molt {
namespace {

constexpr int longest_side = 256;
/// Round each copy its edge is repeated this far, so that filtering finds what clamping would have.
constexpr int border = 2;
/// A rasteriser that snaps corners may shade a pixel whose centre is outside a quad by less than this.
constexpr float overshoot = 1.f / 128;

/// A list with fewer batches is drawn as it is.
constexpr std::size_t least_batches = 32;
/// A batch of more quads is worth a draw call of its own.
constexpr std::uint32_t most_quads = 256;
/// So many batches in a row without shapes are kept apart from those with, whose shader costs more.
constexpr std::size_t plain_streak = 16;

constexpr int most_growth = 2;
/// In lists. It is freed after so many with no use, and at its largest it starts again no more often.
constexpr int patience = 600;

/// Rows that are a power of two apart would crowd a software rasteriser's cache.
Size size_after(int growth) {
    return {(512 << growth) + 16, 512 << growth};
}

bool has_shapes(Quad::Kind last_kind) {
    return last_kind > Quad::Kind::Region;
}

bool suits(const Batch& batch) {
    const Sheet* const sheet = batch.sheet.get();
    return sheet && batch.crowd == Crowd::None && batch.count <= most_quads && sheet->is_untouched() &&
           std::max(sheet->size().width, sheet->size().height) <= longest_side;
}

/// Whether only its sheet kept `next` out of the batch before it.
bool follows(const Batch& last, const Batch& next) {
    return next.first == last.first + last.count && next.steps == last.steps && !next.clear &&
           next.filter == last.filter && next.state == last.state && suits(next);
}

Pixels bordered(const Pixels& pixels) {
    const auto [width, height] = pixels.size;
    Pixels result({width + 2 * border, height + 2 * border});
    for (int y = 0; y < result.size.height; ++y)
        for (int x = 0; x < result.size.width; ++x)
            result.at(x, y) = premultiplied(
                pixels.at(std::clamp(x - border, 0, width - 1), std::clamp(y - border, 0, height - 1)));
    return result;
}

/// Whether it covers anything, and is less than `pixels` thick. `unit` is the pixels in a unit of clip space.
bool thinner_than(float pixels, const Quad& quad, Vec2 unit) {
    const auto side = [&](Vec2 end) {
        return Vec2{(end.x - quad.corners[0].x) * unit.x, (end.y - quad.corners[0].y) * unit.y};
    };
    const Vec2 across = side(quad.corners[1]), down = side(quad.corners[2]);
    const float area = cross(across, down);
    return area != 0 && area * area < pixels * pixels * std::max(dot(across, across), dot(down, down));
}

} // namespace

void Collage::begin(const DrawList& list) {
    wanted_ = list.batches().size() >= least_batches;
    if (!sheet_) return;
    lists_since_start_ = std::min(lists_since_start_ + 1, patience);
    if (++lists_since_use_ > patience) {
        start_again();
        sheet_.reset();
        growth_ = 0;
        return;
    }
    if (!full_) return;

    int living = 0;
    for (const auto& [address, copy] : copies_) living += copy.original.expired() ? 0 : copy.area;
    const bool mostly_dead = living < sheet_->size().width * sheet_->size().height / 8;
    if (!mostly_dead && growth_ < most_growth) {
        ++growth_;
        sheet_.reset();
    } else if (!mostly_dead && lists_since_start_ < patience) {
        return;
    }
    start_again();
}

void Collage::start_again() {
    copies_.clear();
    shelves_ = Shelves(size_after(growth_));
    full_ = false;
    lists_since_start_ = 0;
}

const Collage::Copy* Collage::copy_of(const std::shared_ptr<Sheet>& original) {
    const auto known = copies_.find(original.get());
    if (known != copies_.end() && !known->second.original.expired()) return &known->second;
    if (full_) return nullptr;
    if (!sheet_) {
        sheet_ = std::make_shared<Sheet>(size_after(growth_));
        start_again();
    }
    const Size size = original->size();
    const PixelRect room = shelves_.take({size.width + 2 * border, size.height + 2 * border});
    full_ = room.empty();
    if (full_) return nullptr;
    sheet_->texture(device_).write(room,
                                   std::as_bytes(std::span<const Color>(bordered(original->pixels()).data)));

    const auto fraction = [whole = sheet_->size()](int x, int y) {
        return Point{static_cast<double>(x) / whole.width, static_cast<double>(y) / whole.height}.floats();
    };
    return &(copies_[original.get()] = {.original = original,
                                        .origin = fraction(room.x + border, room.y + border),
                                        .scale = fraction(size.width, size.height),
                                        .thinnest = static_cast<float>(std::max(size.width, size.height)) *
                                                    overshoot / border,
                                        .area = room.width * room.height});
}

std::optional<Quad::Kind> Collage::take(const DrawList& list, const Batch& batch) {
    const Copy* const copy = copy_of(batch.sheet);
    if (!copy) return std::nullopt;
    const Size target = batch.state.target->size();
    const Vec2 unit{static_cast<float>(target.width) / 2, static_cast<float>(target.height) / 2};
    // A region can outlive the part of a picture that it showed. A sum of fractions can be a little over.
    const auto inside = [](float from, float to) { return from >= 0 && to >= from && to <= 1.001f; };

    const std::size_t before = quads_.size();
    Quad::Kind last_kind = batch.last_kind;
    for (const Quad& quad : list.quads().subspan(batch.first, batch.count)) {
        Quad& moved = quads_.emplace_back(quad);
        if (has_shapes(quad.kind)) continue;
        const auto [left, top, right, bottom] = quad.data;
        if (!inside(left, right) || !inside(top, bottom)) {
            quads_.resize(before);
            return std::nullopt;
        }
        const auto [x, y] = copy->origin;
        const auto [across, down] = copy->scale;
        moved.data = {x + left * across, y + top * down, x + right * across, y + bottom * down};
        // The shader for regions keeps any sprite to its own texels.
        if (last_kind == Quad::Kind::Sprite && thinner_than(copy->thinnest, quad, unit))
            last_kind = Quad::Kind::Region;
    }
    return last_kind;
}

std::optional<Collage::Merged> Collage::merge(const DrawList& list, std::size_t first) {
    const std::span<const Batch> batches = list.batches().subspan(first);
    if (!wanted_ || batches.size() < 2 || !suits(batches[0]) || !follows(batches[0], batches[1]))
        return std::nullopt;

    quads_.clear();
    Quad::Kind last_kind = Quad::Kind::Sprite;
    std::size_t count = 0;
    for (std::size_t plain = 0; count < batches.size(); ++count) {
        const Batch& batch = batches[count];
        if (count > 0 && !follows(batches[count - 1], batch)) break;
        if (plain >= plain_streak && has_shapes(batch.last_kind)) break;
        if (plain >= plain_streak && has_shapes(last_kind)) {
            count -= plain;
            quads_.resize(batches[count].first - batches[0].first);
            break;
        }
        const std::optional<Quad::Kind> kind = take(list, batch);
        if (!kind) break;
        last_kind = std::max(last_kind, *kind);
        plain = has_shapes(*kind) ? 0 : plain + 1;
    }
    if (count < 2) return std::nullopt;

    lists_since_use_ = 0;
    Merged merged{batches[0], quads_, count};
    merged.batch.sheet = sheet_;
    merged.batch.last_kind = last_kind;
    merged.batch.count = static_cast<std::uint32_t>(quads_.size());
    return merged;
}

} // namespace molt
