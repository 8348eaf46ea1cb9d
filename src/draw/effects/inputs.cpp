#include "draw/effects/inputs.h"

#include "draw/passes/bindings.h"

namespace molt {
namespace {

using Numbers = std::array<double, 4>;

Vec2 in_pixels(Vec2 place, Size size, const Affine& to_picture) {
    const Vec2 fraction = to_picture.point(place);
    return {fraction.x * static_cast<float>(size.width), fraction.y * static_cast<float>(size.height)};
}

Numbers resolution(Size size) {
    return {static_cast<double>(size.width), static_cast<double>(size.height), 1};
}

} // namespace

void ShaderInputs::see_mouse(Vec2 place, bool down, bool pressed) {
    mouse = place;
    // A press may have come in an update that was not drawn.
    if (pressed || (down && !(drag && drag->held))) drag = {.from = place, .frame = frame};
    if (!drag) return;
    drag->held = down;
    if (down) drag->to = place;
}

void ShaderInputs::offer_plain(Bindings& bindings, Size size, const Affine& to_picture) const {
    const Vec2 at = in_pixels(mouse, size, to_picture);
    bindings.offer("time", Numbers{time});
    bindings.offer("resolution", resolution(size));
    bindings.offer("mouse", Numbers{at.x, at.y, drag && drag->held ? 1.0 : 0.0});
}

void ShaderInputs::offer_shadertoy(Bindings& bindings, Size size, const Affine& to_picture) const {
    // In whole pixels from the bottom left: where the button was last down, then where it went down. The
    // third is negative once the button is up, and the fourth after the frame of the press.
    Numbers pointer{};
    if (drag) {
        const auto pixel = [&](Vec2 place) {
            constexpr float slack = 1e-2f; // for the trip through fractions
            const Vec2 at = in_pixels(place, size, to_picture);
            return Vec2{std::floor(at.x + slack), std::floor(static_cast<float>(size.height) - at.y + slack)};
        };
        const Vec2 to = pixel(drag->to), from = pixel(drag->from);
        pointer = {to.x, to.y, drag->held ? std::abs(from.x) : -std::abs(from.x),
                   drag->frame == frame ? std::abs(from.y) : -std::abs(from.y)};
    }
    constexpr double sample_rate = 44100;
    bindings.offer("iResolution", resolution(size));
    bindings.offer("iMouse", pointer);
    bindings.offer("iTime", Numbers{time});
    bindings.offer("iTimeDelta", Numbers{1 / rate});
    bindings.offer("iFrame", Numbers{static_cast<double>(std::max<std::int64_t>(frame - 1, 0))});
    bindings.offer("iFrameRate", Numbers{rate});
    bindings.offer("iSampleRate", Numbers{sample_rate});
    bindings.offer("iDate", Numbers{date[0], date[1], date[2], date[3] + time});
}

} // namespace molt
