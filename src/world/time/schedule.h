#pragma once

#include "world/stage.h"
#include "world/time/age.h"

namespace molt::world {

/// What timers and tweens start with.
struct Scheduled {
    SceneId scene = no_scene;
    Age age;
    bool over = false;
};

/// Keeps things that run for a while and belong to a scene, in the order that they were made. One that is
/// `over` stays in memory until the next step, so a script may end any of them at any time.
template <class T>
class Schedule : public System {
public:
    static constexpr std::size_t most = 1'000'000;

    using System::System;

    /// Null once it is over.
    [[nodiscard]] T* find(Handle<T> handle) const {
        T* found = pool_.find(handle);
        return found && !found->over ? found : nullptr;
    }

    void begin_step() {
        std::erase_if(order_, [&](Handle<T> handle) {
            if (find(handle)) return false;
            forgetting(*pool_.find(handle));
            pool_.remove(handle);
            return true;
        });
        older_ = order_.size();
    }

    void scene_ended(SceneId scene) override {
        for (const Handle<T> handle : order_)
            if (T* item = find(handle); item && item->scene == scene) item->over = true;
    }

protected:
    /// `what` is the plural, for the error when there are too many.
    Handle<T> add(T item, std::string_view what) {
        if (order_.size() == most) fail("there can be at most {} {} at once", most, what);
        return order_.emplace_back(pool_.add(std::move(item)));
    }

    /// Ages each whose scene is running and calls `visit(item)`, which may run a script. Those made in this
    /// step wait for the next, as a task's wait does.
    void advance(double dt, const auto& visit) {
        for (std::size_t i = 0; i < older_; ++i) {
            T* item = find(order_[i]);
            if (!item || !stage.scenes.is_running(item->scene)) continue;
            item->age.advance(dt);
            visit(*item);
        }
    }

    /// It is about to be freed.
    virtual void forgetting(const T& /*item*/) {}

private:
    Pool<T> pool_;
    std::vector<Handle<T>> order_;
    std::size_t older_ = 0; ///< How many were made before this step.
};

} // namespace molt::world
