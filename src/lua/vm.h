#pragma once

#include "lua/stack.h"
#include "lua/watchdog.h"
#include "runtime/game.h"

#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <utility>

namespace molt {
class Engine;
}

namespace molt::lua {

class Allocator;
class Collector;

/// Thrown in place of an error once a script has called os.exit.
struct Exit {};

/// A Lua state that no script can hang, or grow without bound.
class Vm final : Watchdog::Client {
public:
    static constexpr std::size_t memory_limit = std::size_t{2} << 30;

    explicit Vm(Engine& engine);
    ~Vm() override;

    [[nodiscard]] static Vm& of(lua_State* L) { return **static_cast<Vm**>(lua_getextraspace(L)); }

    /// The main thread; null after `close`.
    [[nodiscard]] lua_State* state() const { return main_; }
    /// The thread that is running, or else the main one.
    [[nodiscard]] lua_State* running() const { return running_.load(std::memory_order_relaxed); }
    /// Points to this until `close`, and then to null.
    [[nodiscard]] const std::shared_ptr<Vm*>& life() const { return life_; }
    [[nodiscard]] Engine& engine() const { return engine_; }
    /// For the lists that scripts pass to the engine.
    [[nodiscard]] std::pmr::memory_resource* scratch() { return &scratch_; }

    /// What the state has allocated.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// Runs the finalizers and frees the state. Call it while all that they might use is still there.
    void close();

    /// Like lua_call, but a failure pops the function and throws a `ScriptError`, or `Exit`.
    void call(lua_State* L, int arguments, int results);
    /// Like lua_resume.
    int resume(lua_State* thread, lua_State* from, int arguments, int& results);
    /// Like lua_closethread.
    int close_thread(lua_State* thread, lua_State* from);
    /// Throws for the error on top of `thread`, which has just failed.
    [[noreturn]] void throw_from(lua_State* thread);
    /// Pushes the value that `error`, from the latest failed `call`, was raised with. Raised again, it
    /// keeps its traceback.
    void push_again(lua_State* L, const ScriptError& error);

    /// Makes the calls during its life count as one against the time limit.
    class Timed {
    public:
        explicit Timed(Vm& vm);
        ~Timed();
        Timed(const Timed&) = delete;
        Timed& operator=(const Timed&) = delete;

    private:
        Vm& vm_;
    };

    void set_time_limit(double seconds) { watchdog_.set_limit(seconds); }
    /// Whether the running call is being unwound, whatever the script does to stop that.
    [[nodiscard]] bool unwinding() const { return exiting_ || watchdog_.overdue(); }
    void exit() {
        exiting_ = true;
        interrupt();
    }

    /// The text of a script, for showing the line of an error; "" if it isn't known.
    std::function<std::string_view(std::string_view path)> source_of;
    /// Null until the state is whole.
    Collector* collector = nullptr;
    /// How many tables, one within another, the binder is in the middle of reading.
    int table_depth = 0;

private:
    void interrupt() override;
    void give_up() override;
    /// Leaves `thread` with the hook that it has between interruptions, if any.
    void rest(lua_State* thread) const;
    int run_on(lua_State* thread, const auto& body);
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    /// All of `allocate` but its commonest cases.
    void* resize(void* block, std::size_t old_size, std::size_t size, bool object);
    static void on_instruction(lua_State* L, lua_Debug* event);
    static int on_error(lua_State* L);

    Engine& engine_;
    std::shared_ptr<Vm*> life_ = std::make_shared<Vm*>(this);
    Watchdog watchdog_{*this};
    std::pmr::unsynchronized_pool_resource scratch_;
    std::unique_ptr<Allocator> allocator_;
    std::size_t bytes_ = 0;
    lua_State* main_ = nullptr;
    std::atomic<lua_State*> running_ = nullptr;
    int depth_ = 0;
    bool exiting_ = false;
    std::optional<ScriptError> raised_; ///< The error in flight.
    bool raised_again_ = false;
    std::string refused_at_; ///< Where memory was last refused; Lua itself doesn't say.
};

/// Keeps a Lua value alive. A reload that replaces the value updates this too. It may outlive the VM.
class Anchor {
public:
    Anchor() = default;
    /// Pops the value.
    explicit Anchor(lua_State* L) : vm_(Vm::of(L).life()), slot_(luaL_ref(L, LUA_REGISTRYINDEX)) {}
    Anchor(Anchor&& other) noexcept { swap(other); }
    Anchor& operator=(Anchor other) noexcept {
        swap(other);
        return *this;
    }
    ~Anchor() {
        if (vm_ && *vm_) luaL_unref(vm().state(), LUA_REGISTRYINDEX, slot_);
    }

    [[nodiscard]] Vm& vm() const { return **vm_; }
    void push(lua_State* L) const { lua_rawgeti(L, LUA_REGISTRYINDEX, slot_); }

private:
    void swap(Anchor& other) noexcept {
        std::swap(vm_, other.vm_);
        std::swap(slot_, other.slot_);
    }

    std::shared_ptr<Vm*> vm_;
    int slot_ = LUA_REFNIL;
};

} // namespace molt::lua
