#pragma once

#include "api/game.h"
#include "core/api.h"
#include "draw/shapes.h"
#include "runtime/engine.h"

namespace molt::api {

using MaybeColor = std::optional<Color>;
using MaybeFloat = std::optional<float>;

template <>
struct Enum<gpu::Blend> {
    static constexpr std::string_view name = "Blend",
                                      doc = "How drawing combines with what is already there.";
    static constexpr std::array<std::string_view, gpu::blend_count> values{"alpha",    "add",    "subtract",
                                                                           "multiply", "screen", "replace"};
};

template <>
struct Enum<Align> {
    static constexpr std::string_view name = "Align", doc = "Where lines of text sit.";
    static constexpr std::array<std::string_view, 3> values{"left", "center", "right"};
};

template <>
struct Class<Font> {
    static constexpr std::string_view name = "Font", doc = "A font file with its fallbacks, at every size.";
    static Font* find(Engine& engine, Handle<Font> handle) { return engine.fonts().find(handle); }
};

struct TextOptions : TextStyle {
    std::optional<Ref<Font>> font;
    Color color = white;
    float opacity = 1;
};

template <>
struct Record<TextOptions> {
    static constexpr std::string_view name = "TextOptions", doc = "How text is set.";

    static void fields(auto&& field) {
        field("font", &TextOptions::font, "From `gfx.font`; the built-in one by default.");
        field("size", &TextOptions::size, "The height of an em, in game units; 16.");
        field("color", &TextOptions::color, "White by default.");
        field("opacity", &TextOptions::opacity, "From 0 to 1.");
        field("wrap", &TextOptions::wrap, "The width at which lines break.");
        field("align", &TextOptions::align,
              "Within the `wrap` width if there is one; otherwise lines start, centre or end on x.");
        field("line_height", &TextOptions::line_height, "A multiple of the font's own line spacing; 1.");
    }
};

[[noreturn]] void fail_nowhere_to_draw();

inline Canvas& canvas(Engine& engine) {
    if (!engine.canvas().active()) [[unlikely]]
        fail_nowhere_to_draw();
    return engine.canvas();
}

inline Color paint(MaybeColor color, MaybeFloat opacity) {
    return color.value_or(white).faded(opacity.value_or(1));
}

/// The square round a circle. One with no radius is empty.
[[nodiscard]] Rect bounds(float x, float y, float radius);
[[nodiscard]] const TextLayout& lay_out(Engine& engine, Text text, const TextOptions& options);

void declare_shapes(auto& api) {
    api.acts("clear(color)", "Fills the game's area, the target or the clip with a colour; black by default.",
             [](Engine& e, MaybeColor color) { canvas(e).clear(color.value_or(black)); });
    api.acts("rect(x, y, width, height, color, opacity)", "Fills a rectangle from its top left.",
             [](Engine& e, float x, float y, float width, float height, MaybeColor color,
                MaybeFloat opacity) { fill_rect(canvas(e), {x, y, width, height}, paint(color, opacity)); });
    api.acts("rect_outline(x, y, width, height, thickness, color, opacity)",
             "Draws a border just inside a rectangle.",
             [](Engine& e, float x, float y, float width, float height, MaybeFloat thickness,
                MaybeColor color, MaybeFloat opacity) {
                 outline_rounded_rect(canvas(e), {x, y, width, height}, 0, thickness.value_or(1),
                                      paint(color, opacity));
             });
    api.acts("rounded_rect(x, y, width, height, radius, color, opacity)",
             "Fills a rectangle with round corners.",
             [](Engine& e, float x, float y, float width, float height, float radius, MaybeColor color,
                MaybeFloat opacity) {
                 fill_rounded_rect(canvas(e), {x, y, width, height}, radius, paint(color, opacity));
             });
    api.acts("rounded_rect_outline(x, y, width, height, radius, thickness, color, opacity)",
             "Draws a border just inside a rectangle with round corners.",
             [](Engine& e, float x, float y, float width, float height, float radius, MaybeFloat thickness,
                MaybeColor color, MaybeFloat opacity) {
                 outline_rounded_rect(canvas(e), {x, y, width, height}, radius, thickness.value_or(1),
                                      paint(color, opacity));
             });
    api.acts("circle(x, y, radius, color, opacity)", "Fills a circle round x, y.",
             [](Engine& e, float x, float y, float radius, MaybeColor color, MaybeFloat opacity) {
                 fill_rounded_rect(canvas(e), bounds(x, y, radius), radius, paint(color, opacity));
             });
    api.acts("circle_outline(x, y, radius, thickness, color, opacity)", "Draws a ring just inside a circle.",
             [](Engine& e, float x, float y, float radius, MaybeFloat thickness, MaybeColor color,
                MaybeFloat opacity) {
                 outline_rounded_rect(canvas(e), bounds(x, y, radius), radius, thickness.value_or(1),
                                      paint(color, opacity));
             });
    api.acts("line(x1, y1, x2, y2, thickness, color, opacity)", "Draws a straight line.",
             [](Engine& e, float x1, float y1, float x2, float y2, MaybeFloat thickness, MaybeColor color,
                MaybeFloat opacity) {
                 draw_line(canvas(e), {x1, y1}, {x2, y2}, thickness.value_or(1), paint(color, opacity));
             });
    api.acts("polyline(points, thickness, color, opacity)", "Draws a line through `points`.",
             [](Engine& e, const Points& path, MaybeFloat thickness, MaybeColor color, MaybeFloat opacity) {
                 draw_path(canvas(e), path.points, false, thickness.value_or(1), paint(color, opacity));
             });
    api.acts("polygon(points, color, opacity)", "Fills a polygon, convex or not, whose edges don't cross.",
             [](Engine& e, const Points& outline, MaybeColor color, MaybeFloat opacity) {
                 fill_polygon(canvas(e), outline.points, paint(color, opacity));
             });
    api.acts(
        "polygon_outline(points, thickness, color, opacity)",
        "Draws a closed line, centred on a polygon's edge.",
        [](Engine& e, const Points& outline, MaybeFloat thickness, MaybeColor color, MaybeFloat opacity) {
            draw_path(canvas(e), outline.points, true, thickness.value_or(1), paint(color, opacity));
        });
}

void declare_text(auto& api) {
    api.acts("text(text, x, y, options)", "Draws UTF-8 text with its top at y.",
             [](Engine& e, Text text, float x, float y, const std::optional<TextOptions>& given) {
                 const TextOptions options = given.value_or(TextOptions());
                 e.fonts().draw(canvas(e), lay_out(e, text, options), options.size, {x, y},
                                options.color.faded(options.opacity));
             });
    api.reads("measure_text(text, options) -> width, height",
              "The size that `gfx.text` would give the text, in game units.",
              [](Engine& e, Text text, const std::optional<TextOptions>& options) {
                  const TextOptions style = options.value_or(TextOptions());
                  const TextLayout& layout = lay_out(e, text, style);
                  return std::tuple(layout.width, layout.height);
              });
    api.declares(
        "font(path, fallbacks) -> font",
        "A TrueType or OpenType font. What it lacks comes from the `fallbacks` files, the built-in font, "
        "then the system's.",
        [](Engine& e, std::string_view path, const std::optional<List<std::string_view>>& fallbacks) {
            e.top_level().uses_file(path);
            if (!fallbacks) return e.fonts().load(path, {});
            for (const std::string_view fallback : *fallbacks) e.top_level().uses_file(fallback);
            return e.fonts().load(path, *fallbacks);
        });
}

void declare_drawing_state(auto& api) {
    api.acts("push()", "Saves the transform, clip, blend mode and filter.",
             [](Engine& e) { canvas(e).push(); });
    api.acts("pop()", "Goes back to what the matching `push` saved.", [](Engine& e) { canvas(e).pop(); });
    api.acts("translate(x, y)", "Moves the origin.",
             [](Engine& e, float x, float y) { canvas(e).transform_by(Affine::translation({x, y})); });
    api.acts("rotate(angle)", "Turns clockwise about the origin, in radians.",
             [](Engine& e, float angle) { canvas(e).transform_by(Affine::rotation(angle)); });
    api.acts("scale(x, y)", "Scales about the origin. `y` defaults to `x`.",
             [](Engine& e, float x, MaybeFloat y) {
                 canvas(e).transform_by(Affine::scaling({x, y.value_or(x)}));
             });
    api.acts("clip(x, y, width, height)",
             "Narrows drawing to a rectangle until the next `pop`. If rotated, to its bounding box.",
             [](Engine& e, float x, float y, float width, float height) {
                 canvas(e).clip({x, y, width, height});
             });
    api.acts("blend(mode)", "Sets the blend mode. Each frame starts with \"alpha\".",
             [](Engine& e, gpu::Blend mode) { canvas(e).set_blend(mode); });
    api.acts("filter(mode)", "Sets how sprites are scaled. Each frame starts with the game's `filter`.",
             [](Engine& e, gpu::Filter mode) { canvas(e).set_filter(mode); });
    api.reads("size() -> width, height",
              "The game's size in game units. With the \"adaptive\" aspect it follows the window.",
              [](Engine& e) { return std::tuple(e.viewport().game_size.x, e.viewport().game_size.y); });
    api.reads("visible_area() -> x, y, width, height",
              "The part of the game that the window shows; less than all of it with \"fill\".",
              [](Engine& e) {
                  const Rect area = e.viewport().visible_area();
                  return std::tuple(area.x, area.y, area.width, area.height);
              });
}

void declare_gfx(auto& api) {
    api.module("gfx", "2D drawing, in call order, with y down from the top left. Colours default to white, "
                      "`opacity` (0 to 1) to 1, and `thickness` to 1.");
    declare_shapes(api);
    declare_text(api);
    declare_drawing_state(api);
}

} // namespace molt::api
