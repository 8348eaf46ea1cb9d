// What a test can assert, of values and of the screen.

#include "lua/arguments.h"
#include "lua/testing/compare.h"
#include "lua/testing/tester.h"
#include "media/difference.h"
#include "runtime/inspector/inspector.h"

namespace molt::lua {
namespace {

constexpr double usual_nearness = 1e-4;

/// What starts a failure's message, from the argument at `position`.
std::string note_at(lua_State* L, int position) {
    const auto note = argument<std::optional<api::Text>>(L, position);
    return note ? fmt("{}: ", note->text) : "";
}

int compare(lua_State* L, double tolerance, int note_position) {
    // Or a forgotten argument would pass as nil.
    if (lua_gettop(L) < 3) fail("it takes two values: the actual, then the expected");
    const std::string note = note_at(L, note_position), found = differences(L, 2, 3, tolerance);
    if (!found.empty()) fail("{}{}", note, found);
    return 0;
}

void check_levels(int tolerance) {
    if (tolerance < 0 || tolerance > 255) fail("tolerance must be from 0 to 255, not {}", tolerance);
}

std::string in_hex(Color color) {
    return fmt("0x{:02x}{:02x}{:02x}", color.r, color.g, color.b);
}

} // namespace

int Tester::ok(lua_State* L) {
    check_method_call(L, 3);
    const std::string note = note_at(L, 3);
    if (!lua_toboolean(L, 2)) fail("{}got {}", note, describe(L, 2));
    return 0;
}

int Tester::equal(lua_State* L) {
    check_method_call(L, 4);
    return compare(L, 0, 4);
}

int Tester::near(lua_State* L) {
    check_method_call(L, 5);
    const double tolerance = argument<std::optional<double>>(L, 4).value_or(usual_nearness);
    if (tolerance < 0) throw BadArgument{4, fmt("must be 0 or more, not {}", tolerance)};
    return compare(L, tolerance, 5);
}

int Tester::fails(lua_State* L) {
    check_method_call(L, 3);
    const auto body = argument<api::Callback>(L, 2);
    const std::string_view wanted = argument<std::optional<std::string_view>>(L, 3).value_or("");
    try {
        body();
    } catch (const ScriptError& error) {
        if (vm_.unwinding()) throw;
        if (std::string_view(error.what()).find(wanted) == std::string_view::npos)
            fail("expected an error with \"{}\" in it, got: {}", wanted, error.what());
        push(L, error.what());
        return 1;
    }
    fail("expected an error, and there was none");
}

void Tester::capture() {
    vm_.engine().inspector().show(false); // its figures are never the same twice
    screen_ = vm_.engine().capture();
}

bool Tester::have_screen(lua_State* L) {
    Engine& engine = vm_.engine();
    if (engine.now().frame == 0) fail("nothing has been drawn yet; call t:step() first");
    if (screen_) return true;
    if (vm_.running() != thread_)
        fail("only the test itself can look at the screen, not the game or a coroutine");
    // Where it can, it yields, so that the time that rendering takes isn't held against the script.
    if (lua_isyieldable(L))
        wish_ = {.screen = true};
    else
        capture();
    return screen_.has_value();
}

Color Tester::color_at(lua_State* L) const {
    const Vec2 point{argument<float>(L, 2), argument<float>(L, 3)};
    const Viewport& viewport = vm_.engine().viewport();
    const PixelRect shown = viewport.shown();
    const Vec2 at = viewport.game_to_pixels().point(point);
    const bool inside = at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(shown.width) &&
                        at.y < static_cast<float>(shown.height);
    if (!inside)
        fail("{}, {} is off the screen, which is {} by {}", point.x, point.y, viewport.game_size.x,
             viewport.game_size.y);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `have_screen` has come first.
    return screen_->at(shown.x + static_cast<int>(at.x), shown.y + static_cast<int>(at.y));
}

int Tester::pixel(lua_State* L) {
    check_method_call(L, 3);
    if (!have_screen(L)) return pause_and_retry;
    push_value(L, api::PlainColor{color_at(L)});
    return 1;
}

int Tester::pixel_is(lua_State* L) {
    check_method_call(L, 5);
    const auto expected = argument<Color>(L, 4);
    const int tolerance = argument<std::optional<int>>(L, 5).value_or(api::ScreenOptions().tolerance);
    check_levels(tolerance);
    if (!have_screen(L)) return pause_and_retry;
    if (const Color actual = color_at(L); levels_apart(actual, expected) > tolerance)
        fail("expected {}, got {}", in_hex(expected), in_hex(actual));
    return 0;
}

int Tester::screen(lua_State* L) {
    check_method_call(L, 3);
    const auto name = argument<std::string_view>(L, 2);
    const int count = lua_gettop(L);
    const auto options = argument<std::optional<api::ScreenOptions>>(L, 3).value_or(api::ScreenOptions());
    lua_settop(L, count);
    check_levels(options.tolerance);
    if (options.outliers < 0 || options.outliers > 1)
        fail("outliers is a share of the pixels, from 0 to 1, not {}", options.outliers);
    if (!have_screen(L)) return pause_and_retry;
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `have_screen` has come first.
    trial_->check_screen(*screen_, name, options);
    return 0;
}

} // namespace molt::lua
