#include "lua/tasks.h"

#include "core/profiler.h"
#include "core/suggest.h"
#include "lua/arguments.h"
#include "world/stage.h"

namespace molt::lua {
namespace {

using State = Tasks::Task::State;

constexpr std::size_t ended_tasks_kept = 256;

std::string key_of(std::string_view name, world::SceneId scene) {
    return fmt("{} {}", scene, name);
}

} // namespace

std::shared_ptr<Tasks::Task> Tasks::find(std::string_view name) const {
    // A top level's tasks are the game's, whatever scene is current when it runs again.
    const bool top_level = vm_.engine().top_level().running();
    std::shared_ptr<Task> found;
    for (const world::SceneId scene :
         {top_level ? world::no_scene : vm_.engine().stage().scenes.owner(), world::no_scene})
        if (const auto known = by_key_.find(key_of(name, scene));
            known != by_key_.end() && (!found || found->state == State::Ended))
            found = known->second;
    return found;
}

Tasks::Task& Tasks::declare(lua_State* L, std::string_view name) {
    std::shared_ptr<Task> task = find(name);
    if (!task || task->state == State::Ended) {
        const world::SceneId scene =
            vm_.engine().top_level().running() ? world::no_scene : vm_.engine().stage().scenes.running();
        std::shared_ptr<Task>& own = by_key_[key_of(name, scene)];
        if (!own) {
            own = std::make_shared<Task>(std::string(name), scene);
            restart(*own);
        }
        task = own;
    }
    task->function = Anchor(L);
    return *task;
}

void Tasks::restart(Task& task) {
    // The old coroutine is dropped at the task's turn, since it may be the one that is asking.
    task.state = State::Starting;
    if (!std::exchange(task.listed, true)) order_.push_back(by_key_.at(key_of(task.name, task.scene)));
}

void Tasks::stop(std::string_view name) {
    if (const std::shared_ptr<Task> task = find(name)) task->state = State::Ended;
}

void Tasks::restart_failed() {
    for (const auto& task : order_)
        if (task->state == State::Failed) task->state = State::Starting;
}

bool Tasks::owns(const lua_State* thread) const {
    return std::ranges::any_of(order_, [&](const auto& task) { return task->thread == thread; });
}

void Tasks::step() {
    forget_those_of_ended_scenes();
    if (order_.empty()) return;
    const Profiler::Zone zone(vm_.engine().profiler(), "tasks");
    const Vm::Timed timed(vm_);
    const std::int64_t frame = vm_.engine().now().frame;
    world::Scenes& scenes = vm_.engine().stage().scenes;
    // NOLINTNEXTLINE(modernize-loop-convert): a task may start others, which then run in this step too.
    for (std::size_t i = 0; i < order_.size(); ++i) {
        Task& task = *order_[i];
        if (!scenes.exists(task.scene)) task.state = State::Ended;
        const bool due =
            task.state == State::Starting || (task.state == State::Suspended && task.wake_frame <= frame);
        if (due && scenes.is_running(task.scene)) {
            const world::Scenes::Running running(scenes, task.scene);
            resume(task);
        }
        if (task.state == State::Ended) drop_thread(task);
    }
    forget_ended();
}

void Tasks::resume(Task& task) {
    lua_State* L = vm_.state();
    if (task.state == State::Starting) {
        drop_thread(task);
        task.thread = lua_newthread(L);
        task.anchor = Anchor(L);
        task.function.push(task.thread);
        task.state = State::Suspended;
    }
    task.wake_frame = 0;
    // A script that kept the task's coroutine may have run it to its end already.
    int status = LUA_OK, results = 0;
    if (lua_status(task.thread) != LUA_OK || lua_gettop(task.thread) > 0) {
        const Profiler::Zone zone(vm_.engine().profiler(), task.name);
        current_ = &task;
        status = vm_.resume(task.thread, L, 0, results);
        current_ = nullptr;
    }
    if (status != LUA_OK && status != LUA_YIELD) {
        task.state = State::Failed;
        vm_.throw_from(task.thread);
    }
    lua_pop(task.thread, results);
    if (status == LUA_OK && task.state == State::Suspended) {
        task.state = State::Ended;
        if (task.ends_game) vm_.engine().quit(0);
    }
}

void Tasks::drop_thread(Task& task) {
    if (!task.thread) return;
    const Anchor anchor = std::move(task.anchor);
    lua_State* thread = std::exchange(task.thread, nullptr);
    const bool suspended = lua_status(thread) == LUA_YIELD;
    // This runs its to-be-closed variables. A failed task's error, which comes back here, is old news.
    if (vm_.close_thread(thread, vm_.state()) != LUA_OK && suspended) vm_.throw_from(thread);
}

void Tasks::forget_ended() {
    std::erase_if(order_, [&](const std::shared_ptr<Task>& task) {
        if (task->state != State::Ended || task->thread) return false;
        task->listed = false;
        std::erase(ended_, task);
        ended_.push_back(task);
        return true;
    });
    for (; ended_.size() > ended_tasks_kept; ended_.pop_front())
        if (const Task& task = *ended_.front(); !task.listed && !task.ends_game)
            by_key_.erase(key_of(task.name, task.scene));
}

/// Nothing can restart them, and their functions may hold all that the scene was made of.
void Tasks::forget_those_of_ended_scenes() {
    const world::Scenes& scenes = vm_.engine().stage().scenes;
    std::erase_if(ended_, [&](const std::shared_ptr<Task>& task) {
        if (task->listed || scenes.exists(task->scene)) return false;
        by_key_.erase(key_of(task->name, task->scene));
        return true;
    });
}

int Tasks::task(lua_State* L) {
    const auto name = argument<std::string_view>(L, 1);
    argument<api::Callback>(L, 2);
    refuse_extra_arguments(L, 2, lua_gettop(L));
    lua_settop(L, 2);

    TopLevel& top_level = vm_.engine().top_level();
    if (top_level.running()) {
        const bool repeated =
            top_level.repeats(fmt("task {}", name), 1, [this, key = std::string(name)] { stop(key); });
        if (repeated && !find(name)) return 0; // it ended long ago
        top_level.on_undo(undo_for(name));
        if (repeated) {
            declare(L, name);
            return 0;
        }
    }
    if (Task& declared = declare(L, name); declared.state == State::Ended) restart(declared);
    return 0;
}

std::function<void()> Tasks::undo_for(std::string_view name) {
    const std::shared_ptr<Task> known = find(name);
    if (!known) return [this, key = std::string(name)] { stop(key); };
    known->function.push(vm_.state());
    return [task = known, state = known->state, function = std::make_shared<Anchor>(vm_.state())] {
        task->state = state;
        task->function = std::move(*function);
    };
}

void Tasks::begin_wait(lua_State* L, double steps) {
    refuse_at_top_level(vm_.engine());
    if (!current_)
        fail("only a task can wait; call this from game.main, or from a function given to molt.task");
    if (current_->thread != L)
        fail("a coroutine inside a task can't wait; let it yield, and wait in the task itself");
    if (!lua_isyieldable(L))
        fail("a task can't wait inside a function that the engine or a C library is calling");
    constexpr double for_ever = 1e15;
    current_->wake_frame =
        vm_.engine().now().frame + static_cast<std::int64_t>(std::clamp(steps, 1.0, for_ever));
}

int Tasks::next_frame(lua_State* L) {
    refuse_extra_arguments(L, 0, lua_gettop(L));
    begin_wait(L, 1);
    return lua_yield(L, 0);
}

int Tasks::wait(lua_State* L) {
    const bool for_ever = lua_tonumber(L, 1) == HUGE_VAL;
    const double seconds = for_ever ? HUGE_VAL : argument<double>(L, 1);
    refuse_extra_arguments(L, 1, lua_gettop(L));
    constexpr double rounding = 1e-6; // 0.1 seconds at 60 a second is 6 steps, not 7
    begin_wait(L, std::ceil(seconds * vm_.engine().settings().rate - rounding));
    return lua_yield(L, 0);
}

int Tasks::restart_task(lua_State* L) {
    refuse_at_top_level(vm_.engine());
    const auto name = argument<std::string_view>(L, 1);
    const std::shared_ptr<Task> found = find(name);
    if (!found) {
        std::vector<std::string_view> names;
        names.reserve(order_.size());
        for (const auto& task : order_) names.emplace_back(task->name);
        fail("there is no task \"{}\"{}", name, suggestion(name, names));
    }
    restart(*found);
    return 0;
}

int Tasks::stop_task(lua_State* L) {
    refuse_at_top_level(vm_.engine());
    stop(argument<std::string_view>(L, 1));
    return 0;
}

} // namespace molt::lua
