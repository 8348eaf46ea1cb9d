#include "draw/posed_crowd.h"

namespace molt {
namespace {

/// In pixels. A step is then 1/512 of one, which is half of what a GPU tells apart.
constexpr float longest_model = 32;

} // namespace

std::optional<PosedCrowd> PosedCrowd::start(Canvas& canvas, const Affine& to_pixels, float longest,
                                            const Members& members) {
    if (!(longest > 1e-20f && longest < 1e20f)) return std::nullopt;
    // A power of two, so that whole sizes and their halves are exact.
    float model = std::ldexp(1.f, std::ilogb(longest));
    if (model < longest) model *= 2;
    if (!(model * to_pixels.scale() <= longest_model)) return std::nullopt;

    const Affine to_clip = canvas.pixels_to_clip();
    const Vec2 across = to_clip.vector(to_pixels.x_axis * model),
               down = to_clip.vector(to_pixels.y_axis * model);
    Quad quad{{(across + down) * -1, across - down, down - across}, members.uv, white, members.kind};
    if (!members.sheet) quad.data = {1 / to_clip.x_axis.x, 1 / to_clip.y_axis.y, 0, 0};
    canvas.list().start_crowd(Crowd::Posed, quad, members.sheet, members.filter);
    return PosedCrowd(model);
}

} // namespace molt
