#include "lua/testing/tester.h"

#include "api/testing.h"
#include "core/scoped.h"
#include "lua/arguments.h"
#include "lua/modules.h"

namespace molt::lua {
namespace {

constexpr std::int64_t usual_wait = 3600;

std::int64_t frames_argument(lua_State* L, int position, std::int64_t otherwise) {
    const std::int64_t frames = argument<std::optional<std::int64_t>>(L, position).value_or(otherwise);
    if (frames < 0) throw BadArgument{position, fmt("must be 0 or more, not {}", frames)};
    return frames;
}

void check(const api::TestOptions& options) {
    if (options.pixel_ratio < 0.1f || options.pixel_ratio > 16)
        fail("pixel_ratio must be from 0.1 to 16, not {}", options.pixel_ratio);
    for (const int side : {options.width.value_or(1), options.height.value_or(1)})
        if (side < 1 || side > max_image_side)
            fail("width and height must be from 1 to {}, not {}", max_image_side, side);
    if (options.frame_limit < 1) fail("frame_limit must be 1 or more, not {}", options.frame_limit);
}

} // namespace

void check_method_call(lua_State* L, int count) {
    argument<api::Ref<api::Test>>(L, 1);
    refuse_extra_arguments(L, count, lua_gettop(L));
}

Tester::Tester(Vm& vm, Modules& modules, Trial* trial) : vm_(vm), modules_(modules), trial_(trial) {
    if (!trial) return;
    modules.compile_script = [this](lua_State* L, const std::string& path, const std::string& text) {
        locals_.push_chunk(L, path, text);
    };
    capture_output();
}

void Tester::capture_output() {
    lua_State* L = vm_.state();
    const StackGuard guard(L);
    lua_pushglobaltable(L);
    set_method<&Tester::print>(L, "print()", *this);
    lua_getglobal(L, "io");
    for (const char* name : {"stdout", "stderr"}) {
        lua_getfield(L, -1, name);
        static_cast<luaL_Stream*>(lua_touserdata(L, -1))->f = trial_->output;
        lua_pop(L, 1);
    }
}

int Tester::print(lua_State* L) {
    for (int i = 1, count = lua_gettop(L); i <= count; ++i, lua_pop(L, 1)) {
        std::size_t size = 0;
        const char* text = luaL_tolstring(L, i, &size);
        if (i > 1) std::fputc('\t', trial_->output);
        std::fwrite(text, 1, size, trial_->output);
    }
    std::fputc('\n', trial_->output);
    return 0;
}

template <auto method>
int Tester::thunk(lua_State* L, int status, lua_KContext) {
    Tester& self = *static_cast<Tester*>(lua_touserdata(L, lua_upvalueindex(2)));
    self.retrying_ = status == LUA_YIELD;
    const int results = guarded(L, [&] { return (self.*method)(L); });
    if (results >= 0) return results;
    return lua_yieldk(L, 0, 0, results == pause_and_retry ? thunk<method> : nullptr);
}

template <auto method>
bool Tester::add(std::string_view signature, std::string_view name) {
    if (api::Names(signature).call != name) return false;
    lua_State* L = vm_.state();
    push(L, name.substr(name.find_last_of(".:") + 1));
    push(L, signature);
    lua_pushlightuserdata(L, this);
    lua_pushcclosure(L, [](lua_State* thread) { return thunk<method>(thread, LUA_OK, 0); }, 2);
    lua_rawset(L, -3);
    return true;
}

bool Tester::provide(std::string_view signature) {
    return add<&Tester::test>(signature, "molt.test") || add<&Tester::step>(signature, "Test:step") ||
           add<&Tester::step_until>(signature, "Test:step_until") ||
           add<&Tester::step_until_quit>(signature, "Test:step_until_quit") ||
           add<&Tester::locals>(signature, "Test:locals") || add<&Tester::game>(signature, "Test:game") ||
           add<&Tester::pixel>(signature, "Test:pixel") || add<&Tester::ok>(signature, "Test:ok") ||
           add<&Tester::equal>(signature, "Test:equal") || add<&Tester::near>(signature, "Test:near") ||
           add<&Tester::fails>(signature, "Test:fails") ||
           add<&Tester::pixel_is>(signature, "Test:pixel_is") ||
           add<&Tester::screen>(signature, "Test:screen");
}

void Tester::run() {
    lua_State* L = vm_.state();
    thread_ = lua_newthread(L);
    thread_anchor_ = Anchor(L);
    modules_.push_chunk(L, trial_->file);
    lua_xmove(L, thread_, 1);
    {
        const Scoped declaring(declaring_, true);
        // Such a file is written for another runner, or is a module. Either way, it has tested nothing.
        if (play() > 0 && trial_->declared.empty() && !lua_isnil(thread_, 1)) {
            lua_settop(thread_, 1);
            fail("{}: it declares no test, and returns {}, which nothing uses; declare tests with molt.test, "
                 "and keep modules in a folder below tests/",
                 trial_->file, describe(thread_, 1));
        }
    }
    if (!trial_->test) return;
    if (std::ranges::find(trial_->declared, *trial_->test, &Trial::Test::name) == trial_->declared.end())
        fail("{}: run again, it no longer declares this test", trial_->file);
    lua_settop(thread_, 0);
    chosen_.push(thread_);
    if (play() > 0 && lua_isboolean(thread_, 1) && !lua_toboolean(thread_, 1))
        fail("{}: the test returned false; to say where, check with t:ok or t:equal", trial_->file);
}

int Tester::play() {
    push_value(thread_, Handle<api::Test>{.index = 0, .generation = 1});
    for (int arguments = 1, results = 0;; arguments = 0) {
        wish_ = {};
        try {
            // Held, so that the VM still knows of an os.exit when its error is looked at.
            const Vm::Timed timed(vm_);
            const int status = vm_.resume(thread_, vm_.state(), arguments, results);
            if (status == LUA_OK) return results;
            if (status != LUA_YIELD) vm_.throw_from(thread_);
        } catch (const Exit&) {
            fail_here("os.exit was called from the test; let the game call it, in t:step_until_quit");
        }
        lua_pop(thread_, results);
        serve();
    }
}

void Tester::serve() {
    if (wish_.screen) {
        capture();
        return;
    }
    for (std::int64_t left = wish_.steps; left > 0 && !(ended_ && wish_.quit); --left) step_engine();
}

void Tester::step_engine() {
    Engine& engine = vm_.engine();
    if (ended_) fail_here("the game has ended, so it has no more frames");
    if (engine.now().frame >= trial_->frame_limit)
        fail_here(fmt("still going after {} frames; is this an endless loop? If it needs longer, raise the "
                      "test's option frame_limit",
                      trial_->frame_limit));
    screen_.reset();
    try {
        ended_ = !engine.frame(0);
    } catch (const Error& error) {
        ScriptError failure = ScriptError::from(error);
        failure.traceback += fmt("{}{}the test was at frame {}", failure.traceback.empty() ? "" : "\n",
                                 where(thread_), engine.now().frame);
        throw std::move(failure);
    }
    if (ended_ && !wish_.quit)
        fail_here(fmt("the game quit at frame {} with code {}; if it should, use t:step_until_quit",
                      engine.now().frame, engine.exit_code()));
}

void Tester::fail_here(const std::string& problem) const {
    lua_State* L = vm_.state();
    const StackGuard guard(L);
    push(L, where(thread_) + problem);
    ScriptError error = describe_error(L, thread_);
    add_source_line(error, vm_);
    throw std::move(error);
}

int Tester::test(lua_State* L) {
    if (!trial_) fail("this works only under `molt test`, which runs the files in a game's tests/ folder");
    if (!declaring_ || vm_.running() != thread_)
        fail("a test is declared by a file in tests/, not by the game or inside another test");
    const auto name = argument<std::string>(L, 1);
    argument<api::Callback>(L, 2);
    refuse_extra_arguments(L, 3, lua_gettop(L));
    auto options = argument<std::optional<api::TestOptions>>(L, 3).value_or(api::TestOptions());
    check(options);
    if (name.empty()) throw BadArgument{1, "must not be empty"};
    if (std::ranges::find(trial_->declared, name, &Trial::Test::name) != trial_->declared.end())
        fail("this file already has a test called \"{}\"", name);
    if (name == trial_->test) {
        trial_->before ? push_value(L, options.before) : lua_pushvalue(L, 2);
        chosen_ = Anchor(L);
    }
    trial_->declared.push_back({name, std::move(options)});
    return 0;
}

void Tester::check_can_step(lua_State* L) const {
    if (L != thread_) fail("only the test itself can step, not the game or a coroutine");
    if (!lua_isyieldable(L))
        fail("a test can't step inside a function that is being called for it, as by step_until or require");
}

int Tester::step(lua_State* L) {
    check_method_call(L, 2);
    const std::int64_t frames = frames_argument(L, 2, 1);
    check_can_step(L);
    wish_ = {.steps = frames};
    return pause;
}

int Tester::step_until(lua_State* L) {
    constexpr int first_frame = 4; // a slot that lasts from one try to the next
    if (!retrying_) {
        check_method_call(L, 3);
        argument<api::Callback>(L, 2);
        check_can_step(L);
        lua_settop(L, 3);
        lua_pushinteger(L, vm_.engine().now().frame);
    }
    const std::int64_t limit = frames_argument(L, 3, usual_wait),
                       waited = vm_.engine().now().frame - lua_tointeger(L, first_frame);
    lua_pushvalue(L, 2);
    vm_.call(L, 0, 1);
    if (lua_toboolean(L, -1)) {
        lua_pushinteger(L, waited);
        return 1;
    }
    if (waited >= limit) fail("the condition is still not true after {} frames", limit);
    lua_settop(L, first_frame);
    return pause_and_retry;
}

int Tester::step_until_quit(lua_State* L) {
    check_method_call(L, 2);
    const std::int64_t limit = frames_argument(L, 2, usual_wait);
    if (ended_) {
        lua_pushinteger(L, vm_.engine().exit_code());
        return 1;
    }
    if (retrying_) fail("the game is still running after {} frames", limit);
    check_can_step(L);
    wish_ = {.steps = limit, .quit = true};
    return pause_and_retry;
}

int Tester::locals(lua_State* L) {
    check_method_call(L, 2);
    locals_.push_view(L,
                      normalize_path(argument<std::optional<std::string_view>>(L, 2).value_or("main.lua")));
    return 1;
}

int Tester::game(lua_State* L) {
    check_method_call(L, 1);
    Modules::push_main(L);
    return 1;
}

} // namespace molt::lua
