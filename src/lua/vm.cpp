#include "lua/vm.h"

#include "core/profiler.h"
#include "lua/allocator.h"
#include "lua/collector.h"
#include "lua/errors.h"
#include "lua/library/base.h"
#include "lua/library/finalizers.h"
#include "runtime/engine.h"

#include <cstdlib>

namespace molt::lua {
namespace {

constexpr const char* last_error = "molt.last_error";

/// Larger than Lua's stack can be, so such a block isn't the stack, and the frames can be read.
constexpr std::size_t large_block = std::size_t{32} << 20;

/// A browser gives the whole engine 2 GiB, and a script must be stopped before the engine's own calls fail.
constexpr bool cramped = sizeof(void*) == 4;
constexpr std::uint64_t most_bytes = cramped ? Vm::memory_limit / 2 : Vm::memory_limit;

constexpr const char* out_of_memory =
    cramped ? "out of memory: a game's Lua values may take up 1 GiB in a browser"
            : "out of memory: a game's Lua values may take up 2 GiB";

} // namespace

Vm::Vm(Engine& engine) : engine_(engine), allocator_(std::make_unique<Allocator>()) {
    // A fixed hash seed, so that `pairs` goes through string keys in the same order in every run.
    main_ = lua_newstate(allocate, this, 0);
    if (!main_) throw std::bad_alloc();
    check_layout(main_);
    *static_cast<Vm**>(lua_getextraspace(main_)) = this;
    running_ = main_;
    rest(main_); // other threads inherit the hook
    open_libraries(main_);
}

Vm::~Vm() {
    close();
}

void Vm::close() {
    if (!main_) return;
    const Timed timed(*this);
    collector = nullptr;
    lua_close(main_);
    running_ = main_ = nullptr;
    *life_ = nullptr;
}

void* Vm::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    Vm& vm = *static_cast<Vm*>(self);
    if (size == 0) {
        if (!block) return nullptr;
        vm.bytes_ -= old_size;
        vm.allocator_->release(block, old_size);
        return nullptr;
    }
    const bool plain = !block && size <= Allocator::largest && vm.bytes_ + size <= most_bytes &&
                       !(vm.collector && vm.collector->wants_to_hear(size));
    if (void* taken = plain ? vm.allocator_->take_ready(size) : nullptr) [[likely]] {
        vm.bytes_ += size;
        return taken;
    }
    // For a new object, Lua passes its type as the old size.
    return vm.resize(block, block ? old_size : 0, size, !block && old_size != 0);
}

[[gnu::noinline]] void* Vm::resize(void* block, std::size_t old_size, std::size_t size, bool object) {
    if (size > old_size && std::uint64_t{bytes_} + size - old_size > most_bytes && depth_ > 0) {
        // Refusing a small block could fail the engine's own calls, so the script is stopped by a hook.
        if (size >= large_block) {
            refused_at_ = where(running_);
            return nullptr;
        }
        interrupt();
    }
    if (size > old_size && collector &&
        (collector->before_growth(size - old_size, object) || collector->behind())) {
        const lua_Hook hook = lua_gethook(running());
        if (!hook || hook == on_instruction) interrupt(); // a debugger's hook stays
    }
    void* moved = block ? allocator_->resize(block, old_size, size) : allocator_->take(size);
    if (moved) bytes_ += size - old_size;
    return moved;
}

void Vm::interrupt() {
    if (lua_State* thread = running_) lua_sethook(thread, on_instruction, LUA_MASKCOUNT, 1);
}

void Vm::rest(lua_State* thread) const {
    // A standing hook slows a script, so only a game that is being worked on has one.
    const int interval = engine_.watching() ? Watchdog::patrol_interval : 0;
    lua_sethook(thread, on_instruction, interval > 0 ? LUA_MASKCOUNT : 0, interval);
}

void Vm::on_instruction(lua_State* L, lua_Debug*) {
    Vm& vm = of(L);
    if (vm.collector) vm.collector->after_step();
    vm.watchdog_.patrol();
    // While unwinding the hook stays, so that a script that catches the error meets it again at once.
    if (!vm.unwinding()) {
        if (vm.collector) vm.collector->catch_up(L);
        const bool full = vm.bytes_ > most_bytes;
        if (full) lua_gc(L, LUA_GCCOLLECT);
        vm.rest(L);
        if (!full || vm.bytes_ <= most_bytes - large_block) {
            if (lua_gc(L, LUA_GCISRUNNING) == 1) run_finalizers(L); // a reload stops the collector
            return;
        }
    }
    push(L, where(L) + (vm.unwinding() ? fmt("still running after {} seconds; is this an endless loop? "
                                             "If it needs longer, raise the setting time_limit",
                                             vm.watchdog_.limit())
                                       : out_of_memory));
    lua_error(L);
}

void Vm::give_up() {
    engine_.log().error(where(running_) +
                        "stuck in a library call that can't be interrupted, such as a pattern "
                        "that backtracks without end; Molt has to stop");
    std::quick_exit(EXIT_FAILURE); // which gives a terminal back
}

Vm::Timed::Timed(Vm& vm) : vm_(vm) {
    if (vm_.depth_++ == 0) vm_.watchdog_.begin_call();
}

Vm::Timed::~Timed() {
    if (--vm_.depth_ > 0) return;
    vm_.watchdog_.end_call();
    vm_.exiting_ = false;
}

int Vm::run_on(lua_State* thread, const auto& body) {
    const Timed timed(*this);
    lua_State* outer = running_.load(std::memory_order_relaxed);
    running_.store(thread, std::memory_order_relaxed);
    if (unwinding()) interrupt();
    if (collector) collector->after_step();
    const int status = body();
    if (collector) collector->after_step();
    running_.store(outer, std::memory_order_relaxed);
    if (unwinding()) interrupt();
    return status;
}

int Vm::resume(lua_State* thread, lua_State* from, int arguments, int& results) {
    Profiler& profiler = engine_.profiler();
    const auto body = [&] { return lua_resume(thread, from, arguments, &results); };
    if (!profiler.active()) return run_on(thread, body);
    const std::size_t depth = profiler.enter(thread, lua_status(thread) == LUA_YIELD);
    const int status = run_on(thread, body);
    profiler.leave(thread, depth, status == LUA_YIELD);
    return status;
}

int Vm::close_thread(lua_State* thread, lua_State* from) {
    return run_on(thread, [&] { return lua_closethread(thread, from); });
}

int Vm::on_error(lua_State* L) {
    Vm& vm = of(L);
    lua_getfield(L, LUA_REGISTRYINDEX, last_error);
    const bool same = std::exchange(vm.raised_again_, false) && vm.raised_ && lua_rawequal(L, 1, 2);
    lua_settop(L, 1);
    if (!same) vm.raised_ = describe_error(L, L);
    return 1;
}

void Vm::call(lua_State* L, int arguments, int results) {
    const Timed timed(*this);
    const int handler = lua_gettop(L) - arguments;
    lua_pushcfunction(L, on_error);
    lua_insert(L, handler);
    const int status = run_on(L, [&] { return lua_pcall(L, arguments, results, handler); });
    lua_remove(L, handler);
    if (status == LUA_OK) return;

    ScriptError error = status == LUA_ERRRUN && raised_ ? *raised_
                        : status == LUA_ERRMEM          ? ScriptError(refused_at_ + out_of_memory)
                                                        : ScriptError(where(L) + "stack overflow");
    lua_setfield(L, LUA_REGISTRYINDEX, last_error);
    raised_ = error;
    if (exiting_) throw Exit();
    add_source_line(error, *this);
    throw std::move(error);
}

void Vm::throw_from(lua_State* thread) {
    if (exiting_) throw Exit();
    if (lua_status(thread) == LUA_ERRMEM) throw ScriptError(refused_at_ + out_of_memory);
    const StackGuard guard(main_);
    lua_xmove(thread, main_, 1);
    lua_getfield(main_, LUA_REGISTRYINDEX, last_error);
    const bool same = std::exchange(raised_again_, false) && raised_ && lua_rawequal(main_, -1, -2);
    lua_pop(main_, 1);
    ScriptError error = same ? *raised_ : describe_error(main_, thread);
    add_source_line(error, *this);
    throw std::move(error);
}

void Vm::push_again(lua_State* L, const ScriptError& error) {
    if (!raised_ || std::string_view(raised_->what()) != error.what()) { // one that no script raised
        push(L, error.what());
        lua_setfield(L, LUA_REGISTRYINDEX, last_error);
        raised_ = error;
    }
    raised_again_ = true;
    lua_getfield(L, LUA_REGISTRYINDEX, last_error);
}

} // namespace molt::lua
