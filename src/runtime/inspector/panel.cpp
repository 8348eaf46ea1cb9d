#include "runtime/inspector/panel.h"

#include "draw/shapes.h"
#include "runtime/engine.h"
#include "runtime/inspector/figures.h"

#include <ranges>

namespace molt {
namespace {

using namespace figures;
using namespace palette;

constexpr Color glass = Color::rgb(0x171a26, 250), edge = Color::rgb(0x343b54), idle = Color::rgb(0x262b3f);

// In points.
constexpr float gap = 8, padding = 10, corner = 8, row = 16, text_size = 12, heading = 18;
constexpr float card_width = 240 + 2 * padding, graph_height = 52, widest_watches = 400, widest_log = 640;
/// A window smaller than this gets a smaller copy of the same layout, and then loses the last rows.
constexpr Vec2 roomy_window{600, 340};
constexpr float least_scale = 0.7f;

/// Of one watched value or line of the log, where there is room for them.
constexpr std::size_t most_rows = 6;

/// Any bytes, to be wrapped.
struct Passage {
    std::string text;
    float width = 0, used = 0; ///< The most that a row may take, and that one does.
    std::size_t rows = 1;
};

std::size_t total_rows(std::span<const Passage> passages) {
    std::size_t sum = 0;
    for (const Passage& passage : passages) sum += passage.rows;
    return sum;
}

/// With room for a closing "…".
float widest(std::span<const Passage> passages) {
    return std::ceil(std::ranges::max_element(passages, {}, &Passage::used)->used) + text_size;
}

struct Panel {
    Engine& engine;
    Canvas& canvas;
    Fonts& fonts;
    const Inspector& inspector = engine.inspector();

    /// Returns the area inside its padding.
    [[nodiscard]] Rect card(Rect area) const {
        fill_rounded_rect(canvas, area, corner, glass);
        outline_rounded_rect(canvas, area, corner, 1, edge);
        return {area.x + padding, area.y + padding, area.width - 2 * padding, area.height - 2 * padding};
    }

    void write(std::string_view text, FaceList faces, Vec2 at, Color color, TextStyle style = {text_size}) {
        fonts.draw(canvas, fonts.layout(text, faces, style), style.size, at, color);
    }

    /// Valid until the next layout.
    const TextLayout& lay_out(const Passage& passage) {
        const float spacing = fonts.layout("0", fonts.mono(), {text_size}).height;
        return fonts.layout(passage.text, fonts.mono(),
                            {text_size, passage.width, Align::Left, row / spacing});
    }

    Passage wrapped(std::string text, float width) {
        std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
        Passage passage{std::move(text), std::max(width - text_size, text_size)}; // with room for "…"
        const TextLayout& layout = lay_out(passage);
        passage.used = layout.width;
        passage.rows = std::clamp<std::size_t>(static_cast<std::size_t>(layout.lines), 1, most_rows);
        return passage;
    }

    void write(const Passage& passage, Vec2 at, Color color) {
        const float height = row * static_cast<float>(passage.rows);
        TextLayout shown = lay_out(passage);
        const bool cut = std::erase_if(shown.glyphs, [&](const PlacedGlyph& glyph) {
                             return glyph.position.y > height;
                         }) > 0;
        fonts.draw(canvas, shown, text_size, at, color);
        if (!cut) return;
        const bool blank = shown.glyphs.empty() || shown.glyphs.back().position.y < height - row;
        const float end = blank ? 0 : shown.glyphs.back().position.x + 0.7f * text_size;
        write("…", fonts.mono(), {at.x + end, at.y + height - row}, dim);
    }

    /// In the `index`th cell of two columns.
    void figure(const Figure& shown, Rect grid, std::size_t index, std::optional<Color> key = std::nullopt) {
        const float width = (grid.width - 1.5f * gap) / 2;
        const std::size_t line = index / 2;
        const Vec2 at{index % 2 == 0 ? grid.x : grid.x + grid.width - width,
                      grid.y + row * static_cast<float>(line)};
        if (at.y + row > grid.y + grid.height + 1) return;
        if (key) fill_rounded_rect(canvas, {at.x, at.y + 5, 3, 8}, 1, *key);
        write(shown.name, fonts.sans(), {at.x + (key ? 7.f : 0.f), at.y}, dim);
        write(shown.value, fonts.sans(), {at.x + width, at.y}, bright, {text_size, 0, Align::Right});
    }

    /// A bar a frame, with a line at the time that one update stands for.
    void graph(Rect area) {
        fill_rect(canvas, area, well);
        const double budget = 1 / engine.settings().rate;
        double range = 1.5 * budget;
        while (range < 1.2 * average(inspector, &Frame::whole)) range *= 2;
        const auto level = [&](double seconds) {
            return area.y + area.height * static_cast<float>(1 - std::min(seconds / range, 1.0));
        };
        const float width = area.width / Inspector::frames_kept;
        float x = area.x + area.width - width * static_cast<float>(inspector.frames().size());
        for (const Frame& frame : inspector.frames()) {
            const auto bar = [&](double from, double to, Color color) {
                fill_rect(canvas, {x, level(to), width, level(from) - level(to)}, color);
            };
            bar(0, frame.whole, frame.whole > 1.5 * budget ? red.faded(0.45f) : idle);
            double sum = 0;
            for (const Part& part : parts) {
                bar(sum, sum + frame.*part.seconds, part.color);
                sum += frame.*part.seconds;
            }
            x += width;
        }
        fill_rect(canvas, {area.x, level(budget), area.width, 1.5f}, dim.faded(0.5f));
    }

    void costs(Rect space) {
        const std::vector<Figure> counts = resources(engine);
        const std::size_t count_rows = (counts.size() + 1) / 2;
        constexpr float title = 24, times = 3 * row;
        const float height = title + graph_height + times + row * static_cast<float>(count_rows) + 2.5f * gap;
        Rect rest = card({space.x, space.y, card_width, std::min(height + 2 * padding, space.height)});
        const auto skip = [&](float down) { rest = {rest.x, rest.y + down, rest.width, rest.height - down}; };

        const double whole = average(inspector, &Frame::whole);
        double worst = 0;
        for (const Frame& frame : inspector.frames()) worst = std::max(worst, frame.whole);
        write(fmt("{:.0f} fps", whole > 0 ? 1 / whole : 0), fonts.sans(), {rest.x, rest.y - 4}, bright, {18});
        write(fmt("{}  ·  worst {}", milliseconds(whole), milliseconds(worst)), fonts.sans(),
              {rest.x + rest.width, rest.y + 2}, dim, {text_size, 0, Align::Right});
        skip(title);
        graph({rest.x, rest.y, rest.width, graph_height});
        skip(graph_height + gap);

        for (std::size_t i = 0; i < parts.size(); ++i)
            figure({parts[i].name, milliseconds(average(inspector, parts[i].seconds))}, rest, i,
                   parts[i].color);
        figure({"Lua", script_memory(engine)}, rest, parts.size());
        figure({"GC", milliseconds(average(inspector, &Frame::collector))}, rest, parts.size() + 1);
        skip(times + 0.75f * gap);
        if (rest.height > row) fill_rect(canvas, {rest.x, rest.y, rest.width, 1}, edge);
        skip(0.75f * gap);
        for (std::size_t i = 0; i < counts.size(); ++i) figure(counts[i], rest, i);
    }

    /// How many rows a titled card can have in that height.
    static std::size_t rows_in(float height) {
        return static_cast<std::size_t>(std::max((height - 2 * padding - heading) / row, 0.f));
    }

    static float height_of(std::size_t rows) {
        return 2 * padding + heading + row * static_cast<float>(rows);
    }

    /// In coarse steps, so that a card doesn't twitch as its figures change.
    static float width_for(float content, Rect space) {
        constexpr float step = 80, least = 240;
        return std::min(std::max(std::ceil((content + 2 * padding) / step) * step, least), space.width);
    }

    /// Returns the area of its rows.
    Rect titled_card(std::string_view title, Rect area) {
        const Rect inside = card(area);
        write(title, fonts.sans(), {inside.x, inside.y - 1}, dim, {10});
        return {inside.x, inside.y + heading, inside.width, inside.height - heading};
    }

    /// At the top right of `space`.
    void watches(const Inspector::Watched& watched, Rect space) {
        const std::size_t room = rows_in(space.height), count = std::min(watched.size(), room);
        if (count == 0) return;
        const float inside = std::min(space.width, widest_watches) - 2 * padding;
        std::vector<Passage> names, values;
        for (const auto& [name, value] : watched | std::views::take(count))
            names.push_back(wrapped(name, 0.45f * inside));
        const float indent = widest(names);
        for (const auto& [name, value] : watched | std::views::take(count)) {
            Passage& passage = values.emplace_back(wrapped(value, inside - indent));
            passage.rows = std::max(passage.rows, names[values.size() - 1].rows);
        }
        while (total_rows(values) > room) --std::ranges::max_element(values, {}, &Passage::rows)->rows;

        const float width = width_for(indent + widest(values), space);
        const Rect area =
            titled_card(count < watched.size() ? fmt("WATCH  ·  {} of {}", count, watched.size()) : "WATCH",
                        {space.x + space.width - width, space.y, width, height_of(total_rows(values))});
        float y = area.y;
        for (std::size_t i = 0; i < count; ++i) {
            names[i].rows = values[i].rows;
            write(names[i], {area.x, y}, mint);
            write(values[i], {area.x + indent, y}, bright);
            y += row * static_cast<float>(values[i].rows);
        }
    }

    /// At the bottom right of `space`. Returns its height.
    float log(Rect space) {
        const std::size_t room = std::min(rows_in(space.height), Inspector::lines_kept);
        const float inside = std::min(space.width, widest_log) - 2 * padding;
        const auto newest_first = inspector.lines() | std::views::reverse;
        const auto repeats = [](const Inspector::Line& line) {
            return line.times == 1 ? "" : fmt(" ×{}", line.times);
        };
        std::vector<Passage> passages;
        for (const Inspector::Line& line : newest_first) {
            const std::size_t left = room - total_rows(passages);
            if (left == 0) break;
            const float taken = fonts.layout(repeats(line), fonts.mono(), {text_size}).width;
            Passage& passage = passages.emplace_back(wrapped(line.text, inside - taken));
            passage.used += taken;
            passage.rows = std::min(passage.rows, left);
        }
        if (passages.empty()) return 0;

        const float width = width_for(widest(passages), space), height = height_of(total_rows(passages));
        const Rect area = titled_card(
            "LOG", {space.x + space.width - width, space.y + space.height - height, width, height});
        float y = area.y + area.height;
        auto line = newest_first.begin();
        for (const Passage& passage : passages) {
            y -= row * static_cast<float>(passage.rows);
            write(passage, {area.x, y}, color_of(line->level));
            write(repeats(*line++), fonts.mono(), {area.x + area.width, y}, dim,
                  {text_size, 0, Align::Right});
        }
        return height;
    }
};

} // namespace

void draw_inspector(Engine& engine, Canvas& canvas, Fonts& fonts, Vec2 window) {
    const float scale =
        std::clamp(std::min(window.x / roomy_window.x, window.y / roomy_window.y), least_scale, 1.f);
    canvas.transform_by(Affine::scaling({scale, scale}));
    const Rect space{gap, gap, std::floor(window.x / scale) - 2 * gap,
                     std::max(std::floor(window.y / scale) - 2 * gap, 110.f)};
    Panel panel{engine, canvas, fonts};
    panel.costs(space);

    const Rect side{space.x + card_width + gap, space.y, space.width - card_width - gap, space.height};
    if (side.width < card_width / 2) return;
    const Inspector& inspector = engine.inspector();
    const float log = panel.log({side.x, side.y + side.height / 2, side.width, side.height / 2});
    if (inspector.watched)
        panel.watches(inspector.watched(), {side.x, side.y, side.width, side.height - log - gap});
}

} // namespace molt
