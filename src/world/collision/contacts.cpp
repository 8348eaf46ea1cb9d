#include "world/collision/contacts.h"

#include "world/actors/behaviours.h"
#include "world/collision/colliders.h"
#include "world/stage.h"

#include <ranges>

namespace molt::world::collision {

void Contacts::end(const Pair& pair) {
    for (const int side : {0, 1})
        if (pair.entered[side]) exits_.emplace_back(pair, side);
}

void Contacts::update(std::span<const Touch> touches) {
    earlier_.swap(pairs_);
    pairs_.clear();
    auto old = earlier_.begin();
    for (const Touch& touch : touches) {
        Pair pair{{stage_.colliders->party(touch.a), stage_.colliders->party(touch.b)}, touch};
        while (old != earlier_.end() && old->key() < pair.key()) end(*old++);
        if (old != earlier_.end() && old->sides[0].collider == pair.sides[0].collider &&
            old->sides[1].collider == pair.sides[1].collider && old->key() == pair.key()) {
            if (touch.parting) continue;
            pair.entered = old++->entered;
        }
        pairs_.push_back(pair);
    }
    while (old != earlier_.end()) end(*old++);

    due_.clear();
    for (Index i = 0; i < pairs_.size(); ++i)
        if (!pairs_[i].begun()) due_.push_back(i);
    std::ranges::sort(due_, {}, [&](Index i) { return std::pair(pairs_[i].touch.time, i); });
    for (Index i = 0; i < pairs_.size(); ++i)
        if (pairs_[i].begun() && (pairs_[i].has_news(0) || pairs_[i].has_news(1))) due_.push_back(i);

    if ((!due_.empty() || !exits_.empty()) && !std::exchange(posted_, true))
        stage_.post([this] { deliver(); });
}

bool Contacts::takes_part(const Party& party) const {
    if (party.collider) {
        const Collider* collider = stage_.colliders->find(party.collider);
        return collider && collider->active;
    }
    const Actor* actor = stage_.actors.find(party.actor);
    return actor && actor->active;
}

void Contacts::deliver() {
    posted_ = false;
    while (!exits_.empty()) {
        const auto [pair, side] = exits_.front();
        exits_.pop_front();
        tell(pair, side, Contact::Event::Exit);
    }
    for (const Index i : due_) {
        Pair& pair = pairs_[i];
        // A bullet that its first hit has disposed makes no second. But both sides hear of that first hit.
        if (!takes_part(pair.sides[0]) || !takes_part(pair.sides[1])) continue;
        for (const int side : {0, 1})
            if (takes_part(pair.sides[side]))
                tell(pair, side,
                     std::exchange(pair.entered[side], true) ? Contact::Event::Stay : Contact::Event::Enter);
    }
}

void Contacts::tell(const Pair& pair, int side, Contact::Event event) {
    const Party &self = pair.sides[side], &other = pair.sides[1 - side];
    const Collider* collider = stage_.colliders->find(self.collider);
    const Behaviours& behaviours = *stage_.behaviours;
    if (!collider || (!collider->callback(event) && behaviours.empty())) return;
    const Point normal = side == 0 ? pair.touch.normal + Point() : Point() - pair.touch.normal; // never -0
    const Contact contact{pair.touch.point.x,
                          pair.touch.point.y,
                          normal.x,
                          normal.y,
                          event == Contact::Event::Exit ? 0 : pair.touch.depth,
                          stage_.colliders->layers.name(other.layer)};
    const Scenes::Running running(stage_.scenes, stage_.actors[collider->actor].scene);

    if (const Collider::Callback* callback = collider->callback(event))
        (*callback)(self.actor, other.actor, contact);

    const Actor* actor = stage_.actors.find(self.actor);
    if (behaviours.empty() || !actor) return;
    std::vector<Handle<Behaviour>> listeners;
    for (Link link = actor->components; link; link = stage_.actors.store_of(link).component(link.index).next)
        if (link.store == behaviours.id()) listeners.push_back(behaviours.handle(link.index));
    static constexpr std::array methods{"on_enter", "on_stay", "on_exit"};
    for (const Handle<Behaviour> listener : std::views::reverse(listeners))
        if (const Behaviour* behaviour = behaviours.find(listener))
            behaviour->script->touched(methods.at(static_cast<std::size_t>(event)), other.actor, contact);
}

} // namespace molt::world::collision
