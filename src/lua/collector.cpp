#include "lua/collector.h"

#include "core/profiler.h"
#include "lua/vm.h"
#include "runtime/engine.h"

namespace molt::lua {
namespace {

/// In seconds. There may be thousands of shorter steps in a frame; a profile has only their sum.
constexpr double shortest_zone = 20e-6;

/// Setting a hook visits every call on the stack, which would make deep recursion quadratic.
constexpr int deepest_timed = 500;

constexpr std::ptrdiff_t most_uncounted = 64 << 10;
/// While the collector is stopped, nothing pays the charges off.
constexpr std::ptrdiff_t most_charged = 16 << 20;

} // namespace

Collector::Collector(Vm& vm)
    : vm_(vm), L(vm.state()), global_(*layout::thread(L).global),
      own_pause_(lua_gc(L, LUA_GCPARAM, LUA_GCPPAUSE, Pacer::pause)),
      own_multiplier_(lua_gc(L, LUA_GCPARAM, LUA_GCPSTEPMUL, -1)),
      pacer_(std::in_place, lua_gc(L, LUA_GCPARAM, LUA_GCPSTEPSIZE, -1)) {
    vm.collector = this;
}

Collector::~Collector() {
    vm_.collector = nullptr;
}

void Collector::stop_pacing() {
    if (!pacer_ || in_finalizer()) return;
    pacer_.reset();
    lua_gc(L, LUA_GCPARAM, LUA_GCPPAUSE, own_pause_);
    lua_gc(L, LUA_GCPARAM, LUA_GCPSTEPMUL, own_multiplier_);
}

void Collector::pace(std::ptrdiff_t bytes) {
    if (!pacer_) return;
    const Pacer::Heap heap{global_.threshold - global_.allowance + bytes, global_.threshold, global_.marked};
    lua_gc(L, LUA_GCPARAM, LUA_GCPSTEPMUL, pacer_->multiplier(heap));
}

std::ptrdiff_t Collector::uncounted() const {
    return static_cast<std::ptrdiff_t>(vm_.bytes()) - (global_.threshold - global_.allowance);
}

bool Collector::behind() {
    caught_up_to_ = std::min(caught_up_to_, uncounted());
    return uncounted() - caught_up_to_ > most_uncounted && lua_gc(L, LUA_GCISRUNNING) == 1;
}

void Collector::charge(std::ptrdiff_t bytes) {
    if (uncounted() - caught_up_to_ < most_charged) caught_up_to_ -= bytes;
}

void Collector::catch_up(lua_State* thread) {
    if (!behind()) return;
    const std::ptrdiff_t bytes = uncounted() - caught_up_to_;
    if (bytes >= global_.allowance) pace(bytes);
    const Stopwatch stopwatch;
    lua_gc(thread, LUA_GCSTEP, static_cast<std::size_t>(bytes));
    add(stopwatch.seconds());
    caught_up_to_ = uncounted();
}

bool Collector::near_step(std::size_t bytes, bool object) {
    if (lua_gc(L, LUA_GCISRUNNING) != 1) return false; // stopped, or in a step already
    if (global_.allowance > 0) after_step();
    if (global_.allowance > static_cast<std::ptrdiff_t>(bytes)) return false;
    pace(static_cast<std::ptrdiff_t>(bytes));
    // A table or a stack can grow past the allowance with no step; that waits for the next new object.
    if (global_.allowance <= 0 && !object) return false;
    if (lua_Debug frame; lua_getstack(vm_.running(), deepest_timed, &frame)) return false;
    clock_.emplace();
    return true;
}

void Collector::stop() {
    if (!clock_ || in_finalizer()) return;
    const double taken = clock_->seconds();
    clock_.reset();
    if (global_.allowance > 0) add(taken);
}

void Collector::add(double seconds) {
    seconds_ += seconds;
    if (seconds >= shortest_zone) vm_.engine().profiler().add_past("gc", seconds);
}

} // namespace molt::lua
