#pragma once

#include "core/stopwatch.h"
#include "lua/stack.h"

#include <optional>

namespace molt::lua {

class Vm;

/// Times Lua's garbage collector, without changing when it runs.
///
/// Lua reports nothing about its steps, but takes one just after the allocation that uses up its allowance.
/// So the allocator starts a clock there, and a one-off hook stops it at the script's next instruction.
class Collector {
public:
    /// It is the VM's `collector` for as long as it lives.
    explicit Collector(Vm& vm);
    ~Collector();
    Collector(const Collector&) = delete;
    Collector& operator=(const Collector&) = delete;

    /// Call it before each allocation, which takes `bytes` more, for a new `object` or for a part of one.
    /// Returns whether a step is coming, after which `after_step` is wanted soon.
    [[nodiscard]] bool before_growth(std::size_t bytes, bool object) {
        return (clock_ || *allowance_ <= static_cast<std::ptrdiff_t>(bytes)) && near_step(bytes, object);
    }
    /// Harmless at any other time.
    void after_step() {
        if (clock_) stop();
    }

    /// Times a `call` that asks Lua to collect, and returns its result. It may raise a Lua error.
    int time(const auto& call) {
        after_step();
        const Stopwatch stopwatch;
        const int result = call();
        if (!in_finalizer()) add(stopwatch.seconds());
        return result;
    }

    /// In all.
    [[nodiscard]] double seconds() const { return seconds_; }

private:
    bool near_step(std::size_t bytes, bool object);
    void stop();
    void add(double seconds);
    [[nodiscard]] bool in_finalizer() const { return lua_gc(L, LUA_GCISRUNNING) < 0; }

    Vm& vm_;
    lua_State* L;
    const std::ptrdiff_t* allowance_; ///< Lua's own count of the bytes left before its next step.
    std::optional<Stopwatch> clock_;
    double seconds_ = 0;
};

} // namespace molt::lua
