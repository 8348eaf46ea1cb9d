#include "runtime/overlay.h"

#include "draw/canvas.h"
#include "draw/fonts.h"
#include "draw/shapes.h"
#include "runtime/palette.h"

#include <ranges>

namespace molt {
namespace {

using namespace palette;

constexpr Color veil = Color::rgb(0x0d0f17, 150);

// In points.
constexpr float gap = 8, corner = 8, widest_card = 720;
/// A window smaller than this gets a smaller copy of the same layout.
constexpr Vec2 roomy_window{480, 300};
constexpr float least_scale = 0.75f;

struct Paragraph {
    std::string_view text;
    FaceList faces;
    float size = 0;
    Color color;
    bool sunken = false; ///< On a dark strip of its own.
};

/// A panel of paragraphs, which loses its last lines where there is no room for them.
struct Card {
    Canvas& canvas;
    Fonts& fonts;
    std::span<const Paragraph> paragraphs;
    Color edge;
    float padding = 0;

    /// Draws it inside `space`, at the top for a `place` of 0 and the bottom for 1. Returns its height.
    float draw(Rect space, float place) const {
        const float width = std::min(space.width, widest_card),
                    left = std::round(space.x + (space.width - width) / 2);
        const Vec2 room{width - 2 * padding, space.height - 2 * padding};
        const float used = flow(room, [](auto&&...) {});
        if (used <= 0) return 0;
        const float height = std::ceil(used) + 2 * padding;
        const Rect panel{left, std::round(space.y + (space.height - height) * place), width, height};

        fill_rounded_rect(canvas, panel, corner, paper);
        outline_rounded_rect(canvas, panel, corner, 1, edge.faded(0.6f));
        flow(room, [&](const Paragraph& paragraph, const TextLayout& layout, Rect area) {
            area.x += panel.x + padding;
            area.y += panel.y + padding;
            if (paragraph.sunken)
                fill_rounded_rect(canvas, {area.x - gap, area.y - gap, room.x, area.height + 2 * gap},
                                  corner / 2, well);
            canvas.push();
            canvas.clip({panel.x, area.y, panel.width, area.height});
            fonts.draw(canvas, layout, paragraph.size, {area.x, area.y}, paragraph.color);
            canvas.pop();
        });
        return height;
    }

    /// Calls `visit` with the area that each paragraph gets in `room`, and returns the height used.
    float flow(Vec2 room, const auto& visit) const {
        float used = 0;
        for (const Paragraph& paragraph : paragraphs) {
            if (paragraph.text.empty()) continue;
            const float inset = paragraph.sunken ? gap : 0, top = used + (used > 0 ? padding / 2 : 0) + inset;
            const float width = std::max(room.x - 2 * inset, paragraph.size);
            const TextLayout& layout = fonts.layout(paragraph.text.substr(0, Overlay::longest_shown),
                                                    paragraph.faces, {.size = paragraph.size, .wrap = width});
            const float line = layout.height / static_cast<float>(layout.lines);
            const float height = std::min(layout.height, std::floor((room.y - top - inset) / line) * line);
            if (height <= 0) break;
            visit(paragraph, layout, Rect{inset, top, width, height});
            used = top + height + inset;
        }
        return used;
    }
};

void draw_status(Canvas& canvas, Fonts& fonts, const Overlay::Status& status, Rect space) {
    constexpr float size = 13, bar = 3;
    const TextLayout& layout =
        fonts.layout(status.text, fonts.sans(), {.size = size, .wrap = space.width - 3 * gap});
    const float width = std::ceil(layout.width) + 3 * gap, height = std::ceil(layout.height) + 1.5f * gap;
    const Rect pill{std::round(space.x + (space.width - width) / 2), space.y, width,
                    height + (status.progress ? 2 * bar : 0)};
    fill_rounded_rect(canvas, pill, corner, paper);
    outline_rounded_rect(canvas, pill, corner, 1, amber.faded(0.6f));
    fonts.draw(canvas, layout, size, {pill.x + 1.5f * gap, pill.y + 0.75f * gap}, bright);
    if (!status.progress) return;
    const Rect track{pill.x + 1.5f * gap, pill.y + height - bar, width - 3 * gap, bar};
    fill_rect(canvas, track, dim.faded(0.3f));
    fill_rect(canvas, {track.x, track.y, track.width * *status.progress, bar}, amber);
}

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

std::vector<std::string_view> Overlay::refusals() const {
    std::vector<std::string_view> texts;
    for (const Notice& notice : notices_)
        if (notice.tone == Tone::Error) texts.emplace_back(notice.text);
    return texts;
}

void Overlay::draw(Canvas& canvas, Fonts& fonts, Vec2 window) const {
    if (panel) {
        const Canvas::Scope scope(canvas);
        panel(canvas, fonts, window);
    }
    if (error) fill_rect(canvas, {0, 0, window.x, window.y}, veil);
    const float scale =
        std::clamp(std::min(window.x / roomy_window.x, window.y / roomy_window.y), least_scale, 1.f);
    canvas.transform_by(Affine::scaling({scale, scale}));
    constexpr float margin = 12;
    Rect space{margin, margin, window.x / scale - 2 * margin, window.y / scale - 2 * margin};
    if (!status.text.empty()) draw_status(canvas, fonts, status, space);

    // Newest first, from the bottom up. However long they are, they leave half of the window.
    Rect strip{space.x, space.y + space.height / 2, space.width, space.height / 2};
    for (const Notice& notice : notices_ | std::views::reverse) {
        const bool refused = notice.tone == Tone::Error;
        const std::array<Paragraph, 2> paragraphs{
            {{refused ? refusal_title : "", fonts.sans(), 13, red},
             {notice.text, refused ? fonts.mono() : fonts.sans(), 13, bright}}};
        const float height = Card{canvas, fonts, paragraphs, refused ? red : amber, 10}.draw(strip, 1);
        if (height == 0) break;
        strip.height -= height + gap;
        space.height -= height + gap;
    }
    if (!error) return;
    const std::array<Paragraph, 4> paragraphs{{{error_title, fonts.sans(), 13, red},
                                               {error->what(), fonts.sans(), 18, bright},
                                               {error->excerpt, fonts.mono(), 14, amber, true},
                                               {error->traceback, fonts.mono(), 13, dim}}};
    Card{canvas, fonts, paragraphs, red, 18}.draw(space, 0.4f);
}

} // namespace molt
