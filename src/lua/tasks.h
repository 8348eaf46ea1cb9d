#pragma once

#include "core/hash.h"
#include "lua/vm.h"

#include <deque>
#include <memory>

namespace molt::lua {

/// Named coroutines that the engine resumes once a step, in the order started. One that a scene's
/// code starts runs while that scene does, and its name is that scene's own.
class Tasks {
public:
    struct Task {
        enum class State { Starting, Suspended, Failed, Ended };

        std::string name;
        std::uint32_t scene = 0; ///< That owns it; 0 for the game.
        Anchor function, anchor;
        lua_State* thread = nullptr;
        State state = State::Starting;
        std::int64_t wake_frame = 0;
        bool ends_game = false;
        bool listed = false;
    };

    explicit Tasks(Vm& vm) : vm_(vm) {}

    /// Pops a function, and starts it as the task `name` if there is none. One that there is, running
    /// or not, gets the function for its next restart.
    Task& declare(lua_State* L, std::string_view name);
    void restart(Task& task);
    void restart_failed();

    /// Throws the error of a task that fails.
    void step();

    /// In the order that they run. Some may have ended since the last step.
    [[nodiscard]] const std::vector<std::shared_ptr<Task>>& all() const { return order_; }
    [[nodiscard]] bool owns(const lua_State* thread) const;

    /// Has the running task sleep for `steps` once it yields. Throws unless `L` is that task, and can yield.
    void begin_wait(lua_State* L, double steps);

    // The calls that scripts make.
    int task(lua_State* L);
    int next_frame(lua_State* L);
    int wait(lua_State* L);
    int restart_task(lua_State* L);
    int stop_task(lua_State* L);

private:
    /// The task that this name means to the running code, or null.
    [[nodiscard]] std::shared_ptr<Task> find(std::string_view name) const;
    void stop(std::string_view name);
    void resume(Task& task);
    void drop_thread(Task& task);
    void forget_ended();
    void forget_those_of_ended_scenes();
    /// What puts the task `name` back as it is now.
    std::function<void()> undo_for(std::string_view name);

    Vm& vm_;
    StringMap<std::shared_ptr<Task>> by_key_;
    std::vector<std::shared_ptr<Task>> order_;
    std::deque<std::shared_ptr<Task>> ended_; ///< The latest few, which can still be restarted.
    Task* current_ = nullptr;
};

} // namespace molt::lua
