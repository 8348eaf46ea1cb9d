#include "runtime/overlay.h"

#include "draw/canvas.h"
#include "draw/fonts.h"
#include "draw/shapes.h"

namespace molt {
namespace {

constexpr Color veil = Color::rgb(0x0d0f17, 205), panel = Color::rgb(0x1a1d2b, 245);
constexpr Color red = Color::rgb(0xff6b7a), amber = Color::rgb(0xffc857);
constexpr Color bright = Color::rgb(0xf2f4f8), dim = Color::rgb(0x9aa3b8);
constexpr float padding = 8, stripe = 3;

/// The log has all of a longer text.
constexpr std::size_t longest_shown = 1500;

/// Stacks paragraphs in a column.
struct Column {
    Canvas& canvas;
    Fonts& fonts;
    Rect space;

    const TextLayout& layout(std::string_view text, FaceList faces, float size, float inset) {
        return fonts.layout(text.substr(0, longest_shown), faces,
                            {.size = size, .wrap = std::max(space.width - inset, size)});
    }

    void paragraph(std::string_view text, FaceList faces, float size, Color color) {
        const TextLayout& laid = layout(text, faces, size, 0);
        fonts.draw(canvas, laid, size, {space.x, space.y}, color);
        space.y += laid.height + padding;
    }

    /// Code on a panel with a coloured edge, at the top of the space or else at its bottom.
    void card(std::string_view text, Color edge, bool at_top) {
        constexpr float size = 13;
        const TextLayout& laid = layout(text, fonts.mono(), size, stripe + 2 * padding);
        const float height = laid.height + 2 * padding;
        const float top = at_top ? space.y : std::max(space.y, space.y + space.height - height);
        fill_rect(canvas, {space.x, top, space.width, height}, panel);
        fill_rect(canvas, {space.x, top, stripe, height}, edge);
        fonts.draw(canvas, laid, size, {space.x + stripe + padding, top + padding}, bright);
        if (at_top)
            space.y += height + padding;
        else
            space.height -= height + padding / 2;
    }
};

} // namespace

void Overlay::notify(const std::string& topic, Tone tone, std::string text, double seconds) {
    clear(topic);
    notices_.push_back({topic, std::move(text), tone, seconds});
}

void Overlay::clear(std::string_view topic) {
    std::erase_if(notices_, [&](const Notice& notice) { return notice.topic == topic; });
}

void Overlay::clear_all() {
    notices_.clear();
    error.reset();
}

void Overlay::pass_time(double seconds) {
    for (Notice& notice : notices_) notice.seconds_left -= seconds;
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

void Overlay::draw(Canvas& canvas, Fonts& fonts, Vec2 window) const {
    // A small window gets a smaller copy of the same layout.
    const float scale = std::clamp(window.x / 520, 0.6f, 1.f);
    canvas.transform_by(Affine::scaling({scale, scale}));
    window = window * (1 / scale);

    if (error) {
        constexpr float margin = 24;
        fill_rect(canvas, {0, 0, window.x, window.y}, veil);
        Column column{canvas, fonts, {margin, margin, window.x - 2 * margin, window.y - 2 * margin}};
        column.paragraph("Paused. Save a fix to carry on, or press F5 to restart.", fonts.sans(), 13, red);
        column.paragraph(error->what(), fonts.sans(), 18, bright);
        if (!error->excerpt.empty()) column.card(error->excerpt, red, true);
        column.paragraph(error->traceback, fonts.mono(), 12, dim);
    }
    Column column{canvas, fonts, {padding, padding, window.x - 2 * padding, window.y - 2 * padding}};
    for (const Notice& notice : notices_)
        column.card(notice.text, notice.tone == Tone::Error ? red : amber, false);
}

} // namespace molt
