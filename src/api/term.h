#pragma once

#include "api/gfx.h"
#include "runtime/term/term.h"

namespace molt::api {

template <>
struct Class<TermWindow> {
    static constexpr std::string_view name = "TermWindow";
    static constexpr std::string_view doc =
        "A part of the grid. Its places count from its own corner, and nothing is written outside it.";
    static TermWindow* find(Engine& engine, Handle<TermWindow> handle) { return engine.term().find(handle); }
};

template <>
struct Enum<Border> {
    static constexpr std::string_view name = "Border", doc = "The line around a box of cells.";
    static constexpr std::array<std::string_view, 6> values{"single", "double", "rounded",
                                                            "heavy",  "ascii",  "none"};
};

struct TermOptions {
    std::optional<Color> color, background;
    bool bold = false;

    [[nodiscard]] CellStyle style() const;
};

template <>
struct Record<TermOptions> {
    static constexpr std::string_view name = "TermOptions", doc = "How cells look.";

    static void fields(auto&& field) {
        field("color", &TermOptions::color, "Of the text; by default the terminal's own.");
        field("background", &TermOptions::background,
              "By default the terminal's own, or the game's picture.");
        field("bold", &TermOptions::bold, "Makes the text heavier.");
    }
};

struct TermPrintOptions : TermOptions {
    Align align = Align::Left;
};

template <>
struct Record<TermPrintOptions> {
    static constexpr std::string_view name = "TermPrintOptions", doc = "How text is written to cells.";

    static void fields(auto&& field) {
        field("color", &TermPrintOptions::color, "Of the text; by default the terminal's own.");
        field("background", &TermPrintOptions::background,
              "By default, what the last `clear`, `fill` or `box` gave each cell.");
        field("bold", &TermPrintOptions::bold, "Makes the text heavier.");
        field("align", &TermPrintOptions::align, "Whether each line starts, centres or ends at the column.");
    }
};

struct TermBoxOptions : TermOptions {
    Border border = Border::Single;
    std::optional<std::string> title;
};

template <>
struct Record<TermBoxOptions> {
    static constexpr std::string_view name = "TermBoxOptions", doc = "How a box of cells looks.";

    static void fields(auto&& field) {
        Record<TermOptions>::fields(field);
        field("border", &TermBoxOptions::border, "\"single\" by default.");
        field("title", &TermBoxOptions::title, "Goes in the middle of the top border.");
    }
};

struct TermCell {
    std::string text;
    std::optional<PlainColor> color, background;
    bool bold = false;
};

template <>
struct Record<TermCell> {
    static constexpr std::string_view name = "TermCell", doc = "What one cell holds.";

    static void fields(auto&& field) {
        field("text", &TermCell::text, "Its character; \"\" in the second cell of a wide one.");
        field("color", &TermCell::color, "nil for the terminal's own.");
        field("background", &TermCell::background, "nil for the terminal's own.");
        field("bold", &TermCell::bold, "Whether it is bold.");
    }
};

/// A place or a length in cells, which is rounded down. Throws if it is NaN.
[[nodiscard]] int whole_cells(double number, std::string_view name);
[[nodiscard]] CellRect cell_rect(double column, double row, double width, double height);
/// Throws at a top level, where the grid's size isn't known.
[[nodiscard]] CellPen cell_pen(Engine& engine, const TermWindow* window);
void print_cells(const CellPen& pen, double column, double row, Text text, const TermPrintOptions& options);
void fill_cells(const CellPen& pen, std::string_view character, const TermOptions& options);
[[nodiscard]] std::optional<TermCell> read_cell(const CellPen& pen, double column, double row);

inline const TermWindow* window_of() {
    return nullptr;
}
inline const TermWindow* window_of(Ref<TermWindow> window) {
    return window.object;
}

/// What the grid and its windows have alike. `Self` is nothing for the one, and the window for the others.
template <class... Self>
void declare_cell_calls(auto& api) {
    const auto named = [](std::string_view of_grid, std::string_view of_window) {
        return sizeof...(Self) == 0 ? of_grid : of_window;
    };
    api.reads(named("size() -> columns, rows", "size(self) -> columns, rows"), "Its size in cells.",
              [](Engine& e, Self... self) {
                  const Size size = cell_pen(e, window_of(self...)).size();
                  return std::tuple(size.width, size.height);
              });
    api.acts(named("clear(options)", "clear(self, options)"), "Blanks every cell.",
             [](Engine& e, Self... self, const std::optional<TermOptions>& options) {
                 fill_cells(cell_pen(e, window_of(self...)), " ", options.value_or(TermOptions()));
             });
    api.acts(
        named("print(column, row, text, options)", "print(self, column, row, text, options)"),
        "Writes UTF-8 text, which is cut off at the edges. After a newline it goes on at the same column.",
        [](Engine& e, Self... self, double column, double row, Text text,
           const std::optional<TermPrintOptions>& options) {
            print_cells(cell_pen(e, window_of(self...)), column, row, text,
                        options.value_or(TermPrintOptions()));
        });
    api.acts(named("fill(column, row, width, height, character, options)",
                   "fill(self, column, row, width, height, character, options)"),
             "Puts one narrow character in every cell of a rectangle.",
             [](Engine& e, Self... self, double column, double row, double width, double height,
                std::string_view character, const std::optional<TermOptions>& options) {
                 fill_cells(cell_pen(e, window_of(self...)).inside(cell_rect(column, row, width, height)),
                            character, options.value_or(TermOptions()));
             });
    api.acts(
        named("box(column, row, width, height, options)", "box(self, column, row, width, height, options)"),
        "Blanks a rectangle, and draws a border in its outermost cells.",
        [](Engine& e, Self... self, double column, double row, double width, double height,
           const std::optional<TermBoxOptions>& given) {
            const TermBoxOptions options = given.value_or(TermBoxOptions());
            cell_pen(e, window_of(self...))
                .inside(cell_rect(column, row, width, height))
                .box(options.border, options.style(), options.title.value_or(""));
        });
    api.declares(named("window(column, row, width, height) -> window",
                       "window(self, column, row, width, height) -> window"),
                 "A sub-window, which shares these cells.",
                 [](Engine& e, Self... self, double column, double row, double width, double height) {
                     return e.term().window(window_of(self...), cell_rect(column, row, width, height));
                 });
    api.reads(named("cell(column, row) -> cell", "cell(self, column, row) -> cell"),
              "What a cell holds; nil outside.", [](Engine& e, Self... self, double column, double row) {
                  return read_cell(cell_pen(e, window_of(self...)), column, row);
              });
    api.reads(named("text() -> text", "text(self) -> text"),
              "All that it shows, as a line for each row, without the blanks at their ends.",
              [](Engine& e, Self... self) { return cell_pen(e, window_of(self...)).text(); });
}

void declare_term(auto& api) {
    api.module("term", "A grid of cells for text games, from 0, 0 at the top left. It keeps its contents "
                       "between frames, and shows over what `gfx` draws.");
    declare_cell_calls(api);
    api.reads("measure(text) -> columns", "How many cells the widest line of a text takes.",
              [](Engine&, Text text) { return columns_of(text.text); });
    api.reads("mouse() -> column, row", "The cell that the mouse is over, which may be outside the grid.",
              [](Engine& e) {
                  (void)e.viewport();
                  const Vec2 at = e.input().mouse() - e.term().origin(), cell = e.term().cell_size();
                  return std::tuple(whole_cells(at.x / cell.x, "column"), whole_cells(at.y / cell.y, "row"));
              });

    api.template methods_of<TermWindow>();
    declare_cell_calls<Ref<TermWindow>>(api);
}

} // namespace molt::api
