#include "lua/collector.h"

#include "core/profiler.h"
#include "lua/vm.h"
#include "runtime/engine.h"

#include <cstdint>

namespace molt::lua {
namespace {

/// In seconds. There may be thousands of shorter steps in a frame; a profile has only their sum.
constexpr double shortest_zone = 20e-6;

/// Setting a hook visits every call on the stack, which would make deep recursion quadratic.
constexpr int deepest_timed = 500;

// How Lua's private `lua_State` and `global_State` begin. Its API has no way to ask for the allowance.
static_assert(LUA_VERSION_NUM == 505, "check these against lstate.h");

struct GlobalHead {
    lua_Alloc allocate;
    void* context;
    std::ptrdiff_t threshold, allowance;
};

struct ThreadHead {
    void* next;
    unsigned char flags[4];
    void* top;
    const GlobalHead* global;
};

/// With a Lua that is laid out otherwise, one that never runs out, so that only explicit steps are timed.
const std::ptrdiff_t* find_allowance(lua_State* main) {
    static constexpr std::ptrdiff_t endless = PTRDIFF_MAX;
    constexpr std::uintptr_t largest_global = 8192; // the main thread lies inside it
    const GlobalHead* global = reinterpret_cast<const ThreadHead*>(main)->global;
    if (reinterpret_cast<std::uintptr_t>(main) - reinterpret_cast<std::uintptr_t>(global) > largest_global)
        return &endless;
    void* context = nullptr;
    const std::ptrdiff_t in_use =
        std::ptrdiff_t{lua_gc(main, LUA_GCCOUNT)} * 1024 + lua_gc(main, LUA_GCCOUNTB);
    const bool as_expected = global->allocate == lua_getallocf(main, &context) &&
                             global->context == context && global->threshold - global->allowance == in_use;
    return as_expected ? &global->allowance : &endless;
}

} // namespace

Collector::Collector(Vm& vm) : vm_(vm), L(vm.state()), allowance_(find_allowance(L)) {
    vm.collector = this;
}

Collector::~Collector() {
    vm_.collector = nullptr;
}

bool Collector::near_step(std::size_t bytes, bool object) {
    if (lua_gc(L, LUA_GCISRUNNING) != 1) return false; // stopped, or in a step already
    if (*allowance_ > 0) after_step();
    // A table or a stack can grow past the allowance with no step; that waits for the next new object.
    if (*allowance_ > static_cast<std::ptrdiff_t>(bytes) || (*allowance_ <= 0 && !object)) return false;
    if (lua_Debug frame; lua_getstack(vm_.running(), deepest_timed, &frame)) return false;
    clock_.emplace();
    return true;
}

void Collector::stop() {
    if (!clock_ || in_finalizer()) return;
    const double taken = clock_->seconds();
    clock_.reset();
    if (*allowance_ > 0) add(taken);
}

void Collector::add(double seconds) {
    seconds_ += seconds;
    if (seconds >= shortest_zone) vm_.engine().profiler().add_past("gc", seconds);
}

} // namespace molt::lua
