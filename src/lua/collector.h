#pragma once

#include "core/stopwatch.h"
#include "lua/layout.h"
#include "lua/pacer.h"

#include <optional>

namespace molt::lua {

class Vm;

/// Paces Lua's garbage collector, and times it.
///
/// Lua reports nothing about its steps, but takes one just after the allocation that uses up its allowance.
/// So the allocator sizes the step and starts a clock there, and a one-off hook stops that at the script's
/// next instruction.
class Collector {
public:
    /// It is the VM's `collector` for as long as it lives.
    explicit Collector(Vm& vm);
    ~Collector();
    Collector(const Collector&) = delete;
    Collector& operator=(const Collector&) = delete;

    /// Whether `before_growth` has anything to do.
    [[nodiscard]] bool wants_to_hear(std::size_t bytes) const {
        return clock_ || global_.allowance <= static_cast<std::ptrdiff_t>(bytes);
    }
    /// Call it before each allocation, which takes `bytes` more, for a new `object` or for a part of one.
    /// Returns whether a step is coming, after which `after_step` is wanted soon.
    [[nodiscard]] bool before_growth(std::size_t bytes, bool object) {
        return wants_to_hear(bytes) && near_step(bytes, object);
    }
    /// Harmless at any other time.
    void after_step() {
        if (clock_) stop();
    }

    /// Lua doesn't count the long strings that its library builds, so they alone would never bring on a step.
    /// Whether enough of them have been made for `catch_up` to be wanted soon.
    [[nodiscard]] bool behind();
    /// Adds as many bytes to those, for a new object whose finalizer will cost more than its size pays for.
    /// Such objects would otherwise be made faster than they are finalized, and each cycle outlast the last.
    void charge(std::ptrdiff_t bytes);
    /// Counts them, and takes any step that is then due. Call it only where a finalizer may run.
    void catch_up(lua_State* thread);

    /// Times a `call` that asks Lua to collect, and returns its result. It may raise a Lua error.
    int time(const auto& call) {
        after_step();
        if (pacer_)
            lua_gc(L, LUA_GCPARAM, LUA_GCPSTEPMUL, own_multiplier_); // a step that is asked for is Lua's
        const Stopwatch stopwatch;
        const int result = call();
        if (!in_finalizer()) add(stopwatch.seconds());
        return result;
    }

    /// Leaves the pace to a script that has its own ideas, starting from Lua's usual parameters.
    void stop_pacing();

    /// In all.
    [[nodiscard]] double seconds() const { return seconds_; }

private:
    bool near_step(std::size_t bytes, bool object);
    /// Sizes the step that `bytes` more will bring on.
    void pace(std::ptrdiff_t bytes);
    [[nodiscard]] std::ptrdiff_t uncounted() const;
    void stop();
    void add(double seconds);
    [[nodiscard]] bool in_finalizer() const { return lua_gc(L, LUA_GCISRUNNING) < 0; }

    Vm& vm_;
    lua_State* L;
    const layout::Global& global_;
    int own_pause_, own_multiplier_; ///< Lua's.
    std::optional<Pacer> pacer_;
    std::ptrdiff_t caught_up_to_ = 0; ///< In `uncounted` bytes.
    std::optional<Stopwatch> clock_;
    double seconds_ = 0;
};

} // namespace molt::lua
