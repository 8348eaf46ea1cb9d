#include "world/actors/actors.h"

#include "core/scoped.h"
#include "world/actors/behaviours.h"
#include "world/actors/transforms.h"
#include "world/stage.h"

#include <algorithm>

namespace molt::world {
namespace {

/// A script that makes and disposes actors in a tight loop gets its slots back early.
constexpr std::size_t most_resting = 1 << 16;

} // namespace

Handle<Actor> Actors::make(SceneId scene) {
    if (resting_.size() > most_resting) reuse_slots();
    return slots_.add({.order = ++made_, .scene = scene, .active = stage_.scenes.is_running(scene)},
                      "actors");
}

void Actors::reuse_slots() {
    for (const Index actor : rested_) slots_.reuse(actor);
    rested_.clear();
    rested_.swap(resting_);
}

void Actors::collect(Index actor, std::vector<Handle<Actor>>& all) const {
    all.push_back(handle(actor));
    for (Index child = slots_[actor].first_child; child != none; child = slots_[child].next)
        collect(child, all);
}

void Actors::dispose_all(std::span<const Handle<Actor>> actors, FunctionRef<void()> destroy_all) {
    const Finally destroying(destroy_all);
    std::vector<Handle<Behaviour>> listeners;
    for (const Handle<Actor> actor : actors)
        for (Link link = slots_[actor.index].components; link; link = after(link))
            if (link.store == stage_.behaviours->id())
                listeners.push_back(stage_.behaviours->handle(link.index));
    std::exception_ptr first_failure;
    for (const Handle<Behaviour> listener : listeners) {
        try {
            stage_.behaviours->say_goodbye(listener);
        } catch (const Error&) {
            if (!first_failure) first_failure = std::current_exception();
        }
    }
    if (first_failure) std::rethrow_exception(first_failure);
}

void Actors::dispose(Index actor) {
    if (stage_.behaviours->empty()) {
        destroy(actor);
        return;
    }
    std::vector<Handle<Actor>> tree;
    collect(actor, tree);
    dispose_all(tree, [&] {
        if (find(tree.front())) destroy(actor);
    });
}

void Actors::dispose_scene(SceneId scene) {
    std::vector<Handle<Actor>> all = list(scene, {});
    std::erase_if(all, [&](Handle<Actor> actor) { return find(actor)->scene != scene; });
    dispose_all(all, [&] {
        for (Index i = 0; i < slots_.limit(); ++i)
            if (slots_.used(i) && slots_[i].scene == scene) destroy(i);
    });
}

void Actors::destroy(Index actor) {
    const Actor& self = slots_[actor];
    while (self.first_child != none) destroy(self.first_child);
    while (self.components) detach(actor, self.components); // the latest first, so each before what it needs
    leave_parent(actor);
    if (self.named) names_.erase(actor);
    slots_.retire(actor);
    resting_.push_back(actor);
}

std::vector<Handle<Actor>> Actors::list(SceneId scene, std::string_view kind) const {
    std::vector<Handle<Actor>> found;
    for (Index i = 0; i < slots_.limit(); ++i)
        if (slots_.used(i) && (slots_[i].scene == scene || slots_[i].scene == no_scene) &&
            (kind.empty() || get(i, kind)))
            found.push_back(handle(i));
    std::ranges::sort(found, {}, [&](Handle<Actor> actor) { return slots_[actor.index].order; });
    return found;
}

Handle<Actor> Actors::named(SceneId scene, std::string_view name) const {
    Index oldest = none;
    for (const auto& [actor, own] : names_)
        if (own == name && (slots_[actor].scene == scene || slots_[actor].scene == no_scene) &&
            (oldest == none || slots_[actor].order < slots_[oldest].order))
            oldest = actor;
    return handle(oldest);
}

void Actors::set_name(Index actor, std::string_view name) {
    slots_[actor].named = !name.empty();
    if (name.empty())
        names_.erase(actor);
    else
        names_[actor] = name;
}

std::string_view Actors::name(Index actor) const {
    return slots_[actor].named ? names_.at(actor) : std::string_view();
}

void Actors::refresh(Index actor) {
    Actor& self = slots_[actor];
    if (self.parent == none) {
        self.active = self.enabled && stage_.scenes.is_running(self.scene);
    } else {
        const Actor& parent = slots_[self.parent];
        self.active = self.enabled && parent.active;
        self.scene = parent.scene;
        self.on_screen = parent.on_screen;
    }
    for (Link link = self.components; link; link = after(link)) store_of(link).actor_changed(link.index);
    for (Index child = self.first_child; child != none; child = slots_[child].next) refresh(child);
}

void Actors::activate(SceneId scene) {
    for (Index i = 0; i < slots_.limit(); ++i)
        if (slots_.used(i) && slots_[i].scene == scene && slots_[i].parent == none) refresh(i);
}

void Actors::set_enabled(Index actor, bool enabled) {
    if (std::exchange(slots_[actor].enabled, enabled) != enabled) refresh(actor);
}

void Actors::set_on_screen(Index actor, bool on_screen) {
    if (slots_[actor].on_screen == on_screen) return;
    if (slots_[actor].parent != none) fail("a child is in the same space as its parent");
    slots_[actor].on_screen = on_screen;
    refresh(actor);
}

void Actors::set_scene(Index actor, SceneId scene) {
    if (slots_[actor].scene == scene) return;
    if (slots_[actor].parent != none) fail("a child is persistent if its parent is, and only then");
    slots_[actor].scene = scene;
    refresh(actor);
}

int Actors::height(Index actor) const {
    int below = 0;
    for (Index child = slots_[actor].first_child; child != none; child = slots_[child].next)
        below = std::max(below, height(child));
    return below + 1;
}

void Actors::leave_parent(Index actor) {
    Actor& self = slots_[actor];
    if (self.parent == none) return;
    Index& first = slots_[self.parent].first_child;
    slots_[self.next == none ? first : self.next].previous = self.previous;
    (first == actor ? first : slots_[self.previous].next) = self.next;
    self.parent = self.next = self.previous = none;
}

void Actors::set_parent(Index actor, Index parent) {
    Actor& self = slots_[actor];
    if (self.parent == parent) return;
    int depth = height(actor);
    for (Index above = parent; above != none; above = slots_[above].parent, ++depth)
        if (above == actor) fail("an actor can't be its own parent, or a child of one below it");
    if (depth > max_depth) fail("actors can be nested at most {} deep", max_depth);

    leave_parent(actor);
    if (parent != none) {
        Index& first = slots_[parent].first_child;
        self.parent = parent;
        self.previous = first == none ? actor : slots_[first].previous;
        (first == none ? first : slots_[self.previous].next) = actor;
        slots_[first].previous = actor;
    }
    stage_.transforms->count_jump(actor);
    refresh(actor);
}

Link Actors::get(Index actor, std::string_view kind) const {
    Link link = slots_[actor].components;
    while (link && store_of(link).kind(link.index) != kind) link = after(link);
    return link;
}

Index Actors::get(Index actor, const Store& store) const {
    for (Link link = slots_[actor].components; link; link = after(link))
        if (link.store == store.id()) return link.index;
    return none;
}

void Actors::add(Index actor, Link component) {
    Store& store = store_of(component);
    Component& part = store.component(component.index);
    const std::string_view kind = store.kind(component.index);
    if (!part.loose()) fail("that {} is on an actor already; make a new one for each", kind);
    if (get(actor, kind)) fail("the actor has a {} already; change that one, or remove it first", kind);
    for (const std::string& needed : store.needs(component.index))
        if (!get(actor, needed)) fail("{} needs a {}; add one to the actor first", kind, needed);

    Actor& self = slots_[actor];
    part.actor = actor;
    part.next = std::exchange(self.components, component);
    if (&store == stage_.transforms) self.transform = component.index;
    try {
        store.added(component.index);
    } catch (...) {
        self.components = part.next;
        part.actor = none;
        throw;
    }
}

void Actors::refuse_if_needed(Index actor, Link component) const {
    const std::string_view kind = store_of(component).kind(component.index);
    for (Link link = slots_[actor].components; link; link = after(link))
        if (const auto needs = store_of(link).needs(link.index);
            std::ranges::find(needs, kind) != needs.end())
            fail("the actor's {} needs its {}; remove that first", store_of(link).kind(link.index), kind);
}

void Actors::remove(Index actor, Link component) {
    refuse_if_needed(actor, component);
    if (component.store != stage_.behaviours->id()) {
        detach(actor, component);
        return;
    }
    const Handle<Behaviour> behaviour = stage_.behaviours->handle(component.index);
    const Finally detaching([&] {
        if (stage_.behaviours->find(behaviour)) detach(actor, component);
    });
    stage_.behaviours->say_goodbye(behaviour);
}

void Actors::detach(Index actor, Link component) {
    Store& store = store_of(component);
    store.removing(component.index);
    Link* to_it = &slots_[actor].components;
    while (*to_it != component) to_it = &store_of(*to_it).component(to_it->index).next;
    *to_it = after(component);
    if (&store == stage_.transforms) slots_[actor].transform = none;
    store.free(component.index);
}

std::uint32_t Actors::enlist(Store& store) {
    stores_.push_back(&store);
    return static_cast<std::uint32_t>(stores_.size() - 1);
}

std::size_t Actors::bytes() const {
    std::size_t sum = slots_.bytes() + bytes_of(resting_, rested_);
    for (const Store* store : stores_) sum += store->bytes();
    return sum;
}

} // namespace molt::world
