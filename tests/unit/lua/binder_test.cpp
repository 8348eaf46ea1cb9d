// The vocabulary of core/api.h, tried from Lua on a small API of the test's own.

#include "core/math.h"
#include "lua/binder.h"
#include "lua/tasks.h"
#include "test_game.h"

#include <catch2/catch_test_macros.hpp>

namespace {

using namespace molt;
using api::List;
using api::Ref;

template <int kind>
struct Toy {
    glm::vec3 position{0};
    int holds = 0, asked = 0;
    bool ready = false;
};
using Ball = Toy<0>;
using Kite = Toy<1>;

template <class T>
Pool<T> toys;

enum class Side { Front, Back };

struct Layer {
    float depth = 1;
    Value extra;
    List<Layer> layers;
};

struct Options {
    int count = 0;
    Value bind, other;
    std::optional<Layer> layer;
    std::optional<api::Callback> done;
    api::Text label;
};

std::string shown(Value value) {
    std::string text;
    std::array<double, 16> numbers{};
    if (const std::size_t count = value.numbers(numbers)) {
        for (const double number : std::span(numbers).first(count)) text += fmt("{};", number);
    } else if (value.kind() == Value::Kind::List) {
        value.each_item([&](std::size_t index, Value item) { text += fmt("[{}]{}", index, shown(item)); });
    } else if (value.kind() == Value::Kind::Record) {
        value.each_field(
            [&](std::string_view name, Value field) { text += fmt("{}={}", name, shown(field)); });
    } else if (value.kind() == Value::Kind::String) {
        text = value.string();
    } else {
        text = value.handle<Ball>() ? "ball" : value.describe();
    }
    return text;
}

std::string shown(const Layer& layer) {
    std::string text = fmt("({} {}", layer.depth, shown(layer.extra));
    for (const Layer& inner : layer.layers) text += shown(inner);
    return text + ")";
}

} // namespace

template <int kind>
struct api::Class<Toy<kind>> {
    static constexpr std::string_view name = kind == 0 ? "Ball" : "Kite";
    static Toy<kind>* find(Engine&, Handle<Toy<kind>> handle) { return toys<Toy<kind>>.find(handle); }
};

template <>
struct api::Enum<Side> {
    static constexpr std::array<std::string_view, 2> values{"front", "back"};
};

template <>
struct api::Record<Layer> {
    static constexpr std::string_view name = "Layer";
    static void fields(auto&& field) {
        field("depth", &Layer::depth, "");
        field("extra", &Layer::extra, "");
        field("layers", &Layer::layers, "");
    }
};

template <>
struct api::Record<Options> {
    static constexpr std::string_view name = "Options";
    static void fields(auto&& field) {
        field("count", &Options::count, "");
        field("bind", &Options::bind, "");
        field("other", &Options::other, "");
        field("layer", &Options::layer, "");
        field("done", &Options::done, "");
        field("label", &Options::label, "");
    }
};

namespace {

void declare_toys(lua::Binder& api) {
    api.module("t", "");
    api.reads("show(value) -> text", "", [](Engine&, Value value) { return shown(value); });
    api.reads("length(value) -> length", "", [](Engine&, Value value) { return value.length(); });
    api.reads("draw(options, last) -> text", "",
              [](Engine&, const std::optional<Options>& given, Value last) {
                  const Options options = given.value_or(Options());
                  if (options.done) (*options.done)();
                  return fmt("{} {} {} {} {}{}", options.count, shown(options.bind), shown(options.other),
                             shown(last), options.layer ? shown(*options.layer) : "", options.label.text);
              });
    api.reads(
        "pick(value) -> index", "",
        [](Engine&, const std::variant<bool, int, float, Side, Ref<Ball>, Ref<Kite>, glm::vec3, List<float>,
                                       List<glm::vec2>, Layer>& value) { return value.index(); });
    api.reads("echo(value) -> value", "",
              [](Engine&, std::variant<Side, glm::quat, glm::vec3, Ref<Kite>> value) { return value; });
    api.acts("ball() -> ball", "", [](Engine&) { return toys<Ball>.add({}); });
    api.acts("kite() -> kite", "", [](Engine&) { return toys<Kite>.add({}); });
    api.reads("nothing() -> ball", "", [](Engine&) { return Handle<Ball>(); });

    api.methods_of<Ball>();
    api.property(
        "position", "", [](Engine&, Ref<Ball> ball) { return ball->position; },
        [](Engine&, Ref<Ball> ball, glm::vec3 position) { ball->position = position; });
    api.methods_of<Kite>();
    api.methods_of<Ball>();
    api.property("asked", "", [](Engine&, Ref<Ball> ball) { return ball->asked; });
    api.acts("finish(self)", "", [](Engine&, Ref<Ball> ball) { ball->ready = true; });
    api.acts("destroy(self)", "", [](Engine&, Ref<Ball> ball) { toys<Ball>.remove(ball.handle); });
    api.waits("wait(self) -> self", "", [](Engine&, Ref<Ball> ball) {
        ++ball->asked;
        return ball->ready;
    });
}

class Script {
public:
    Script() {
        const lua::StackGuard guard(L);
        const lua::Provide none;
        lua::Binder binder(vm_, tasks_, none);
        declare_toys(binder);
        run("t = molt.t");
    }
    ~Script() { vm_.close(); }
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;

    /// What `code` returns, as text, or else its error without the position.
    std::string run(const std::string& code) {
        const lua::StackGuard guard(L);
        load(code);
        try {
            vm_.call(L, 0, 1);
        } catch (const ScriptError& error) {
            return error.what() + std::string_view("test:1: ").size();
        }
        return luaL_tolstring(L, -1, nullptr);
    }
    std::string operator()(const std::string& expression) { return run("return " + expression); }

    void start_task(const std::string& code) {
        load(code);
        tasks_.declare(L, "task");
    }
    void step() {
        game_.step(1);
        tasks_.step();
    }
    [[nodiscard]] Engine& engine() const { return *game_.engine; }
    [[nodiscard]] lua_State* state() const { return L; }

private:
    void load(const std::string& code) {
        REQUIRE(luaL_loadbuffer(L, code.data(), code.size(), "=test") == LUA_OK);
    }

    TestGame game_{"return { width = 1, height = 1 }"};
    lua::Vm vm_{*game_.engine};
    lua_State* L = vm_.state();
    lua::Tasks tasks_{vm_};
};

} // namespace

TEST_CASE("a Value is read raw, whatever its shape") {
    Script lua;
    CHECK(lua("t.show()") == "nil");
    CHECK(lua("t.show({ 1, true, 0.5, 4, 5, 6, 7, 8, 9, 10 })") == "1;1;0.5;4;5;6;7;8;9;10;");
    CHECK(lua("t.show({ a = { 'x', { 2 }, t.ball(), t.kite() } })") ==
          "a=[0]x[1]2;[2]ball[3]a value of type Kite");
    CHECK(lua("t.show(t.echo({ 1, 2, 3 }))") == "1;2;3;");
    CHECK(lua("t.length(t.echo({ 1, 2, 3 }))") == "3");
    CHECK(lua("t.show(setmetatable({}, { __index = error, __len = error, __pairs = error }))").empty());
    CHECK(lua("t.show({ [true] = 1 })") == "t.show: a field's name must be a string, not true");
    CHECK(lua.run("return t.show({ 1, nil, 3, 4, 5, 6 })") == "t.show: a list has a gap at item 2");
}

TEST_CASE("an argument that is read where it lies is what Lua's API would have given") {
    Script lua;
    REQUIRE(lua.run(R"(
        freed = t.ball() freed:destroy()
        values = table.pack(nil, false, true, 0, -1, 7, 7.0, 0.5, -0.0, 255, 256, 0xffffff, 0x1000000, 1 << 31,
          (1 << 60) + (1 << 36) + 1, math.mininteger, 3.4e38, 3.5e38, 1 / 0, 0 / 0, "7", "#102030", {}, { 1, 0, 1 },
          t.ball(), t.kite(), freed, t.echo({ 1, 2, 3 }), t.echo({ 0, 0, 0, 1 }), io.stdout, print)
        return values.n)") == "31");
    const auto agree = [&]<class T>(std::type_identity<T>) {
        int quick = 0;
        lua_State* L = lua.state();
        for (int i = 1; i <= 31; ++i) {
            const lua::StackGuard guard(L);
            lua_getglobal(L, "values");
            lua_rawgeti(L, -1, i);
            T value{};
            if (!lua::Quick<T>::read(L, *lua::layout::slot(L, lua_gettop(L)), value)) continue;
            ++quick;
            const T converted = lua::read<T>(L, -1);
            if constexpr (std::equality_comparable<T>)
                CHECK((value == converted));
            else
                CHECK(value.object == converted.object);
        }
        return quick;
    };
    CHECK(agree(std::type_identity<bool>()) == 2);
    CHECK(agree(std::type_identity<int>()) == 7);
    CHECK(agree(std::type_identity<std::uint8_t>()) == 3);
    CHECK(agree(std::type_identity<float>()) == 14);
    CHECK(agree(std::type_identity<double>()) == 15);
    CHECK(agree(std::type_identity<Color>()) == 5);
    CHECK(agree(std::type_identity<Ref<Ball>>()) == 1);
    CHECK(agree(std::type_identity<glm::vec3>()) == 1);
}

TEST_CASE("tables that contain themselves are refused, and leave nothing behind") {
    Script lua;
    const std::string problem = ": tables are nested more than 64 deep; does one contain itself?";
    CHECK(lua.run("local a = {} a[1] = a t.show(a)") == "t.show" + problem);
    CHECK(lua.run("local a = {} a.layers = { a } t.draw({ layer = a })") == "t.draw" + problem);
    CHECK(lua.run("local a = 1 for _ = 1, 64 do a = { k = a } end return #t.show(a)") == "130");
}

TEST_CASE("what a record's fields point to lasts until the call returns") {
    Script lua;
    CHECK(lua("t.draw()") == "0 nil nil nil ");
    CHECK(lua("t.draw({ bind = { tint = { 1, 2 } }, count = 3, other = 'o' })") == "3 tint=1;2; o nil ");
    CHECK(lua("t.draw({ label = 12.5, done = function() collectgarbage() called = true end }, 7)") ==
          "0 nil nil 7; 12.5");
    CHECK(lua("called") == "true");
    CHECK(lua("t.draw({ bind = 1, layer = { extra = 2, layers = { { extra = 3 }, { depth = 4 } } } })") ==
          "0 1; nil nil (1 2;(1 3;)(4 nil))");
    CHECK(lua.run("local all = {} for i = 1, 5000 do all[i] = { extra = i } end "
                  "return t.draw({ layer = { layers = all } }):sub(-19)") == "(1 4999;)(1 5000;))");
}

TEST_CASE("an error in a nested record names its path") {
    Script lua;
    CHECK(lua("t.draw({ layer = { depth = {} } })") ==
          "t.draw: option \"layer.depth\" must be a number, not a table");
    CHECK(lua("t.draw({ layer = { layers = { {}, { dept = 1 } } } })") ==
          "t.draw: unknown option \"layer.layers[2].dept\"; did you mean \"depth\"?");
    CHECK(lua("t.draw({ layer = { layers = { depth = 1 } } })") ==
          "t.draw: option \"layer.layers\" must be a list, not a table of named fields");
    CHECK(lua("t.draw({ layer = { 1 } })") ==
          R"(t.draw: option "layer" must have names for its options; use "depth", "extra" or "layers")");
}

TEST_CASE("a variant is chosen by the value's type and shape") {
    Script lua;
    int index = 0;
    for (const char* value : {"false", "2", "2.5", "'back'", "t.ball()", "t.kite()", "{ 1, 2, 3 }",
                              "{ 1, 2 }", "{ { 1, 2 }, { 3, 4 }, { 5, 6 } }", "{ depth = 2 }"})
        CHECK(lua(fmt("t.pick({})", value)) == std::to_string(index++));
    CHECK(lua("t.pick({ 'a' })") ==
          "t.pick: argument 1 (value) has a bad item 1, which must be a number, not \"a\"");
    CHECK(lua("t.echo('top')") ==
          R"(t.echo: argument 1 (value) must be "front" or "back", a Quat or a list of 4 )"
          R"(numbers, a Vec3 or a list of 3 numbers, or a Kite, not "top")");
    CHECK(lua("t.echo('back')") == "back");
    CHECK(lua.run("local kite = t.kite() return rawequal(t.echo(kite), kite)") == "true");
}

TEST_CASE("a list that stands for a vector is finite, and one for a quaternion gets length 1") {
    Script lua;
    CHECK(lua("t.show(t.echo({ 0, 0, 0, 5 }))") == "0;0;0;1;");
    CHECK(lua("t.echo({ 0, 0, 0, 0 })").find("can't be all zeros") != std::string::npos);
    CHECK(lua("t.echo({ 0, 0 / 0, 0 })").ends_with("bad item 2, which must be a finite number, not NaN"));
}

TEST_CASE("a property can be set if it has a setter, though not by a top level") {
    Script lua;
    CHECK(lua.run("ball = t.ball() ball.position = { 1, 2, 3 } return t.show(ball.position)") == "1;2;3;");
    CHECK(lua.run("ball.position = { 1, 2 }") ==
          "Ball: position must be a Vec3 or a list of 3 numbers, not a list of 2 items");
    CHECK(lua.run("ball.asked = 1") == "Ball: \"asked\" can't be set");
    CHECK(lua.run("ball.positon = 1") == "Ball: there is no field \"positon\"; did you mean \"position\"?");
    lua.engine().top_level().time = GameTime();
    CHECK(lua.run("ball.position = { 0, 0, 0 }").starts_with("Ball: a file's top level runs again"));
    CHECK(lua("t.show(ball.position)") == "1;2;3;");
    lua.engine().top_level().time.reset();
    CHECK(lua.run("ball:destroy() return ball.position") ==
          "Ball: the object has been freed, so it has no position");
    CHECK(lua("t.nothing()") == "nil");
}

TEST_CASE("a wait asks once a step until it is over") {
    Script lua;
    lua.run("ball = t.ball()");
    lua.start_task("same = ball:wait():wait() == ball");
    for (int i = 0; i < 3; ++i) lua.step();
    CHECK(lua("ball.asked .. tostring(same)") == "3nil");
    CHECK(lua("ball:wait()").starts_with("Ball:wait: only a task can wait"));
    lua.run("ball:finish()");
    lua.step();
    CHECK(lua("ball.asked .. tostring(same)") == "6true");
    CHECK(lua("ball:wait() == ball") == "true");
}

TEST_CASE("a wait that fails later raises its error in the task") {
    Script lua;
    lua.run("ball = t.ball()");
    lua.start_task("_, problem = pcall(ball.wait, ball)");
    lua.step();
    lua.run("ball:destroy()");
    lua.step();
    CHECK(lua("problem").starts_with("test:1: Ball:wait: the object has been freed"));
}
