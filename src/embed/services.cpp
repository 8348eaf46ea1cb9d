#include "api/input.h"
#include "api/term.h"
#include "embed/state.h"

#include <cmath>

namespace molt::v1 {
namespace {

/// Gives `body` the engine, and names the call in what it throws.
auto call(const detail::State& state, std::string_view name, const auto& body) {
    try {
        return body(state.engine());
    } catch (const molt::Error& error) {
        throw Error(fmt("{}: {}", name, std::string_view(error.what())));
    }
}

/// What Lua's binder would check.
void require_finite(std::initializer_list<float> numbers) {
    for (const float number : numbers)
        if (!std::isfinite(number)) fail("each number must be finite, and one is {}", number);
}

molt::Color own(Color color) {
    return {color.r, color.g, color.b, color.a};
}

api::TermOptions own(const CellStyle& style) {
    api::TermOptions options{.bold = style.bold};
    if (style.color) options.color = own(*style.color);
    if (style.background) options.background = own(*style.background);
    return options;
}

Vec2 given(molt::Vec2 point) {
    return {point.x, point.y};
}

static_assert(static_cast<molt::Align>(Align::Center) == molt::Align::Center &&
              static_cast<molt::Align>(Align::Right) == molt::Align::Right);

} // namespace

bool Input::down(std::string_view name) const {
    return call(*state_, "input.down", [&](molt::Engine& e) { return e.input().down(name); });
}

bool Input::pressed(std::string_view name) const {
    return call(*state_, "input.pressed", [&](molt::Engine& e) { return e.input().pressed(name); });
}

bool Input::released(std::string_view name) const {
    return call(*state_, "input.released", [&](molt::Engine& e) { return e.input().released(name); });
}

float Input::value(std::string_view name) const {
    return call(*state_, "input.value", [&](molt::Engine& e) { return e.input().value(name); });
}

Vec2 Input::mouse() const {
    return given(state_->engine().input().mouse());
}

Vec2 Input::wheel() const {
    return given(state_->engine().input().wheel());
}

std::string Input::text() const {
    return state_->engine().input().text();
}

void Input::bind(std::string_view action, const std::vector<std::string_view>& names) const {
    call(*state_, "input.bind", [&](molt::Engine& e) {
        api::bind_action(e, action, api::List<std::string_view>(names.begin(), names.end()));
    });
}

Vec2 Gfx::size() const {
    return call(*state_, "gfx.size", [](molt::Engine& e) { return given(e.viewport().game_size); });
}

void Gfx::clear(Color color) const {
    call(*state_, "gfx.clear", [&](molt::Engine& e) { api::canvas(e).clear(own(color)); });
}

void Gfx::rect(float x, float y, float width, float height, Color color) const {
    call(*state_, "gfx.rect", [&](molt::Engine& e) {
        require_finite({x, y, width, height});
        fill_rect(api::canvas(e), {x, y, width, height}, own(color));
    });
}

void Gfx::circle(float x, float y, float radius, Color color) const {
    call(*state_, "gfx.circle", [&](molt::Engine& e) {
        require_finite({x, y, radius});
        fill_rounded_rect(api::canvas(e), api::bounds(x, y, radius), radius, own(color));
    });
}

void Gfx::line(float x1, float y1, float x2, float y2, float thickness, Color color) const {
    call(*state_, "gfx.line", [&](molt::Engine& e) {
        require_finite({x1, y1, x2, y2, thickness});
        draw_line(api::canvas(e), {x1, y1}, {x2, y2}, thickness, own(color));
    });
}

void Gfx::text(std::string_view text, float x, float y, const TextStyle& style) const {
    call(*state_, "gfx.text", [&](molt::Engine& e) {
        require_finite({x, y, style.size});
        api::TextOptions options;
        options.size = style.size;
        options.align = static_cast<molt::Align>(style.align);
        e.fonts().draw(api::canvas(e), api::lay_out(e, {text}, options), style.size, {x, y},
                       own(style.color));
    });
}

void Gfx::sprite(std::string_view path, float x, float y, const SpriteStyle& style) const {
    call(*state_, "gfx.sprite", [&](molt::Engine& e) {
        const molt::Vec2 scale{style.scale_x, style.scale_y.value_or(style.scale_x)};
        require_finite({x, y, style.rotation, scale.x, scale.y});
        Canvas& canvas = api::canvas(e);
        Images& images = e.images();
        images.draw(canvas, *images.find(images.load(path)), {{x, y}, style.rotation, scale},
                    own(style.color));
    });
}

Size Term::size() const {
    return call(*state_, "term.size", [](molt::Engine& e) {
        const molt::Size size = api::cell_pen(e, nullptr).size();
        return Size{size.width, size.height};
    });
}

std::string Term::text() const {
    return call(*state_, "term.text", [](molt::Engine& e) { return api::cell_pen(e, nullptr).text(); });
}

void Term::clear(const CellStyle& style) const {
    call(*state_, "term.clear",
         [&](molt::Engine& e) { api::fill_cells(api::cell_pen(e, nullptr), " ", own(style)); });
}

void Term::print(int column, int row, std::string_view text, const CellStyle& style) const {
    call(*state_, "term.print", [&](molt::Engine& e) {
        api::print_cells(api::cell_pen(e, nullptr), column, row, {text}, {own(style)});
    });
}

void Term::box(int column, int row, int width, int height, const CellStyle& style) const {
    call(*state_, "term.box", [&](molt::Engine& e) {
        api::cell_pen(e, nullptr)
            .inside(api::cell_rect(column, row, width, height))
            .box(Border::Single, own(style).style());
    });
}

} // namespace molt::v1
