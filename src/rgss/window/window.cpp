#include "rgss/window/window.h"

#include "draw/sheet.h"
#include "rgss/runtime.h"
#include "rgss/scene/painter.h"
#include "rgss/window/skin.h"

#include <climits>

namespace molt::rgss {
namespace {

/// XP's two layers. Later versions have only the first, with all in it.
enum Which : std::uint8_t { Base, Contents };

/// A larger background or cursor is made at this size, and enlarged.
constexpr int max_stretched_side = 2048;
/// How many frames each step of the pause sign lasts, and the whole.
constexpr int pause_step = 16, pause_round = 4 * pause_step;

float real(std::int64_t number) {
    return static_cast<float>(number);
}

float share(int opacity) {
    return real(opacity) / 255;
}

int blink_round(int version) {
    return version == 1 ? 32 : 40;
}

/// A piece of the frame along one axis: where it is in the skin's frame and in the window.
struct Span {
    int from = 0, to = 0, length = 0;
    bool corner = false;
};

/// The two corners, and as much of the edge between as lies from `first` to `last`.
std::vector<Span> spans(int length, float first, float last) {
    const int corner = std::min(Skin::corner, length / 2);
    std::vector<Span> all{{0, 0, corner, true}, {64 - corner, length - corner, corner, true}};
    const auto within = [&](double place) {
        return static_cast<int>(std::clamp<double>(place, corner, length - corner));
    };
    const int start = within(first), end = within(std::min(last, real(start) + 2 * max_image_side) + 1);
    for (std::int64_t to = start - (start - corner) % Skin::edge; to < end; to += Skin::edge)
        all.push_back({Skin::corner, static_cast<int>(to),
                       std::min(Skin::edge, length - corner - static_cast<int>(to))});
    return all;
}

} // namespace

Window::Window(Runtime& runtime) : Node(runtime), version_(runtime.version()) {
    if (version_ < 3) return;
    z = 100;
    padding = padding_bottom = 12;
    back_opacity = 192;
}

void Window::open(Ptr<Node> parent) {
    start(std::move(parent));
    if (version_ == 1) return;
    contents = std::make_shared<Bitmap>(runtime());
    contents->assign(Pixels({1, 1}));
}

void Window::copy(const Window& other) {
    start_as(other);
    const auto fields = [](auto& w) {
        return std::tie(w.skin, w.contents, w.cursor->value, w.tone->value, w.x, w.y, w.width, w.height, w.ox,
                        w.oy, w.padding, w.padding_bottom, w.opacity, w.back_opacity, w.contents_opacity,
                        w.openness, w.active, w.stretch, w.arrows_visible, w.pause_, w.blink_frames_,
                        w.pause_frames_);
    };
    fields(*this) = fields(other);
}

void Window::set_pause(bool pause) {
    pause_ = pause;
    if (!pause) pause_frames_ = 0;
}

void Window::update() {
    blink_frames_ = (blink_frames_ + 1) % blink_round(version_);
    // Only its first round fades in.
    if (pause_ && ++pause_frames_ == 2 * pause_round) pause_frames_ = pause_round;
}

void Window::add_layers(std::vector<Layer>& layers, const Rect&) {
    if (width <= 0 || height <= 0 || openness == 0) return;
    layers.push_back({.z = z, .which = Base});
    if (version_ == 1) layers.push_back({.z = std::min(z, INT_MAX - 2) + 2, .which = Contents});
}

void Window::draw(Painter& painter, int which) {
    const bool front = openness == 255 && (version_ > 1 || which == Contents);
    if (skin && !skin->disposed()) {
        const Skin parts(skin->pixels(), version_ == 1);
        if (which == Base && opacity > 0) draw_base(painter, parts);
        if (front) {
            draw_signs(painter, parts);
            draw_cursor(painter, parts);
        }
    }
    if (front) draw_contents(painter);
}

void Window::each_held(Visit visit) const {
    Node::each_held(visit);
    visit(skin.get());
    visit(contents.get());
    visit(cursor.get());
    visit(tone.get());
}

void Window::release() {
    Node::release();
    background_ = cursor_ = {};
}

Rect Window::inside() const {
    const std::int64_t margin = padding;
    return {real(x + margin), real(y + margin), real(std::max<std::int64_t>(0, width - 2 * margin)),
            real(std::max<std::int64_t>(0, height - margin - padding_bottom))};
}

void Window::draw_stretched(Painter& painter, Stretched& kept, Size size, Rect to, const Look& look,
                            FunctionRef<Pixels(Size)> make) {
    if (size.empty() || look.opacity <= 0) return;
    size = {std::min(size.width, max_stretched_side), std::min(size.height, max_stretched_side)};
    if (kept.skin.changed(skin) || !kept.sheet || kept.sheet->size() != size || kept.stretch != stretch) {
        kept.sheet = std::make_shared<Sheet>(make(size));
        kept.stretch = stretch;
        runtime().bytes_taken += kept.sheet->pixels().data.size() * sizeof(Color);
    }
    painter.draw(kept.sheet, {0, 0, size.width, size.height}, to, look);
}

void Window::draw_base(Painter& painter, const Skin& parts) {
    // One that is partly open is squashed about its middle.
    const Rect whole = bounds();
    const float squash = share(openness), top = whole.y + whole.height * (1 - squash) / 2;
    const auto place = [&](PixelRect part) {
        const Rect r = part.rect();
        return Rect{whole.x + r.x, top + r.y * squash, r.width, r.height * squash};
    };

    const PixelRect back{2, 2, width - 4, height - 4};
    draw_stretched(painter, background_, {back.width, back.height}, place(back),
                   {.opacity = share(opacity) * share(back_opacity), .tone = tone->value},
                   [&](Size size) { return parts.background(size, stretch); });

    const Rect seen = painter.visible();
    const PixelRect frame = parts.frame();
    const std::vector<Span> columns = spans(width, seen.x - whole.x, seen.x + seen.width - whole.x);
    for (const Span& row : spans(height, (seen.y - top) / squash, (seen.y + seen.height - top) / squash))
        for (const Span& column : columns) {
            if (!row.corner && !column.corner) break;
            painter.draw(*skin, {frame.x + column.from, frame.y + row.from, column.length, row.length},
                         place({column.to, row.to, column.length, row.length}), {.opacity = share(opacity)});
        }
}

void Window::draw_signs(Painter& painter, const Skin& parts) const {
    const auto sign = [&](PixelRect from, std::int64_t left, std::int64_t top, float alpha = 1) {
        painter.draw(*skin, from, {real(x + left), real(y + top), real(from.width), real(from.height)},
                     {.opacity = alpha});
    };
    const int middle_x = width / 2 - 8, middle_y = height / 2 - 8;
    if (arrows_visible && contents && !contents->disposed()) {
        const int left = parts.frame().x;
        const Rect room = inside();
        const Size size = contents->size();
        if (ox > 0) sign({left + 16, 24, 8, 16}, 4, middle_y);
        if (oy > 0) sign({left + 24, 16, 16, 8}, middle_x, 4);
        if (real(size.width) - real(ox) > room.width) sign({left + 40, 24, 8, 16}, width - 12, middle_y);
        if (real(size.height) - real(oy) > room.height) sign({left + 24, 40, 16, 8}, middle_x, height - 12);
    }
    if (pause_)
        sign(parts.pause(pause_frames_ % pause_round / pause_step), middle_x, height - 16,
             std::min(1.f, real(pause_frames_) / 8));
}

void Window::draw_cursor(Painter& painter, const Skin& parts) {
    const PixelRect& area = cursor->value;
    if (area.empty()) return;
    const int alpha = active ? 255 - 8 * std::min(blink_frames_, blink_round(version_) - blink_frames_) : 128;
    const Rect room = inside();
    Rect to = area.rect();
    // Only in VX Ace does it scroll with the contents, and keep within the padding.
    to.x += room.x - (version_ == 3 ? real(ox) : 0);
    to.y += room.y - (version_ == 3 ? real(oy) : 0);
    painter.clipped(version_ == 3 ? room : bounds(), [&] {
        draw_stretched(painter, cursor_, {area.width, area.height}, to,
                       {.opacity = share(alpha) * share(contents_opacity)},
                       [&](Size size) { return parts.cursor(size); });
    });
}

void Window::draw_contents(Painter& painter) const {
    if (!contents || contents_opacity == 0) return;
    const Rect room = inside();
    const auto within = [](double place, int length) {
        return static_cast<int>(std::clamp<double>(place, 0, length));
    };
    const Size size = contents->size();
    const int left = within(ox, size.width), top = within(oy, size.height);
    const PixelRect from{left, top, within(double{room.width} + ox, size.width) - left,
                         within(double{room.height} + oy, size.height) - top};
    if (from.empty()) return;
    painter.draw(*contents, from,
                 {room.x + real(std::int64_t{left} - ox), room.y + real(std::int64_t{top} - oy),
                  real(from.width), real(from.height)},
                 {.opacity = share(contents_opacity)});
}

} // namespace molt::rgss
