#pragma once

#include "core/function_ref.h"
#include "lua/testing/file_locals.h"
#include "lua/testing/trial.h"

namespace molt::lua {

class Modules;

/// Runs a test in its game's own VM. The test is a coroutine, which yields to have the engine stepped.
class Tester {
public:
    /// `trial` is null outside `molt test`, where all that this does is to say so.
    Tester(Vm& vm, Modules& modules, Trial* trial);

    /// Adds the call with this signature to the table on top of the stack, if it is one of a test's.
    bool provide(std::string_view signature);

    /// Runs the trial's file, and then its test.
    void run();

private:
    /// What a call returns to have the test yield: to go on after the call, or to make it again.
    static constexpr int pause = -1, pause_and_retry = -2;
    template <auto method>
    static int thunk(lua_State* L, int status, lua_KContext context);
    template <auto method>
    bool add(std::string_view signature, std::string_view name);

    void capture_output();
    /// Calls the function on top of the thread with `t`, to its end. It leaves the results there.
    int play();
    void serve();
    void step_engine();
    [[noreturn]] void fail_here(const std::string& problem) const;
    void check_can_step(lua_State* L) const;
    void capture();
    /// False if the test must yield first.
    bool have_screen(lua_State* L);
    [[nodiscard]] Color color_at(lua_State* L) const;

    // The calls that scripts make. The checks are in checks.cpp.
    int test(lua_State* L);
    int print(lua_State* L);
    int step(lua_State* L);
    int step_until(lua_State* L);
    int step_until_quit(lua_State* L);
    int locals(lua_State* L);
    int game(lua_State* L);
    int pixel(lua_State* L);
    int ok(lua_State* L);
    int equal(lua_State* L);
    int near(lua_State* L);
    int fails(lua_State* L);
    int pixel_is(lua_State* L);
    int screen(lua_State* L);

    Vm& vm_;
    Modules& modules_;
    Trial* trial_;
    FileLocals locals_;
    lua_State* thread_ = nullptr;
    Anchor thread_anchor_, chosen_;
    bool declaring_ = false, ended_ = false;

    /// What the test has yielded for.
    struct Wish {
        std::int64_t steps = 1;
        bool quit = false, screen = false;
    } wish_;
    bool retrying_ = false;        ///< Whether the running call has paused before.
    std::optional<Pixels> screen_; ///< The latest frame, once it has been asked for.
};

/// Throws unless the first argument is a test's `t`, and there are no more than `count` in all.
void check_method_call(lua_State* L, int count);

} // namespace molt::lua
