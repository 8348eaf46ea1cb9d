#include "lua/reload/matching.h"

#include <queue>

namespace molt::lua {
namespace {

using Kind = Value::Kind;
using Node = Snapshot::Node;

class Matcher {
public:
    Matcher(Heap& heap, const Sources& sources, const Snapshot& base, const Snapshot& fresh)
        : heap_(heap), sources_(sources), base_(base), fresh_(fresh), matches_(fresh.nodes().size()),
          last_offer_(fresh.nodes().size()), taken_(base.nodes().size()) {}

    /// Suggests that two values found in the same place are the same object. If each is found nowhere
    /// else, they are. Otherwise the place may be an alias that the edit pointed elsewhere, as in
    /// `current = title`, so the offer waits its turn.
    void offer(Value old, Value fresh, Value parent, Value key, bool certain = false) {
        const Node *a = base_.find(old), *b = fresh_.find(fresh);
        if (!a || !b || old == fresh || !free(*a, *b)) return;
        if (std::exchange(last_offer_[fresh_.index(*b)], a) == a || !comparable(old, fresh)) return;
        const Offer made{0, offers_++, b, {a, parent, key}};
        if (certain || (a->references == 1 && b->references == 1)) {
            accept(made);
            return;
        }
        doubtful_.push({difference(*a, *b), made.order, b, made.match});
    }

    std::vector<Match> finish() {
        do {
            while (!to_expand_.empty() || !doubtful_.empty()) advance();
        } while (retry_object_keys());
        return std::move(matches_);
    }

private:
    struct Offer {
        int difference = 0;
        std::size_t order = 0;
        const Node* fresh = nullptr;
        Match match;

        bool operator<(const Offer& other) const {
            return std::tie(difference, order) > std::tie(other.difference, other.order);
        }
    };

    [[nodiscard]] bool free(const Node& old, const Node& fresh) const {
        return !taken_[base_.index(old)] && !matches_[fresh_.index(fresh)].base;
    }

    /// The base object that a value of the new run has been matched with, or else the value itself.
    [[nodiscard]] Value counterpart(Value value) const {
        const Node* node = fresh_.find(value);
        const Node* base = node ? matches_[fresh_.index(*node)].base : nullptr;
        return base ? base->object : value;
    }

    void align_nodes(std::span<const Entry> old, std::span<const Entry> fresh, const auto& visit) const {
        align(old, fresh, [this](Value key) { return counterpart(key); }, visit);
    }

    void accept(const Offer& offer) {
        if (!free(*offer.match.base, *offer.fresh)) return;
        taken_[base_.index(*offer.match.base)] = true;
        matches_[fresh_.index(*offer.fresh)] = offer.match;
        to_expand_.push_back(offer.fresh);
    }

    void advance() {
        if (to_expand_.empty()) {
            accept(doubtful_.top());
            doubtful_.pop();
            return;
        }
        const Node& fresh = *to_expand_.back();
        to_expand_.pop_back();
        expand_list(fresh);
        if (expand_fields(fresh)) keyed_by_objects_.push_back(&fresh);
    }

    /// Fields under keys that are objects line up only once those have been matched.
    bool retry_object_keys() {
        const std::size_t before = offers_;
        std::erase_if(keyed_by_objects_, [&](const Node* fresh) { return !expand_fields(*fresh); });
        return offers_ != before;
    }

    /// Returns whether some key is an object that has no match yet.
    bool expand_fields(const Node& fresh) {
        const Node& old = *matches_[fresh_.index(fresh)].base;
        bool waiting = false;
        align_nodes(base_.entries(old).subspan(old.length), fresh_.entries(fresh).subspan(fresh.length),
                    [&](Value key, Value a, Value b) {
                        waiting = waiting || (a.nil() && fresh_.find(key));
                        if (b.has_identity()) offer(a, b, fresh.object, key);
                    });
        return waiting;
    }

    void expand_list(const Node& fresh) {
        const Node& old = *matches_[fresh_.index(fresh)].base;
        if (old.length == 0 || fresh.length == 0) return;
        const std::span<const Entry> from = base_.entries(old).first(old.length),
                                     to = fresh_.entries(fresh).first(fresh.length);
        const auto same = [&](const Entry& a, const Entry& b) { return equal(a.value, b.value, 0); };
        // The items of a list that is to be replaced whole start afresh.
        if (heap_.length(old.object) != old.length && !std::ranges::equal(from, to, same)) return;

        // Where items were added or removed, those after them have moved.
        const std::size_t shorter = std::min(from.size(), to.size());
        std::size_t head = 0, tail = 0;
        if (from.size() != to.size()) {
            while (head < shorter && same(from[head], to[head])) ++head;
            while (head + tail < shorter && same(from[from.size() - 1 - tail], to[to.size() - 1 - tail]))
                ++tail;
        }
        for (std::size_t i = 0; i < shorter; ++i) {
            const bool moved = i >= shorter - tail;
            const Entry &a = from[moved ? from.size() - shorter + i : i],
                        &b = to[moved ? to.size() - shorter + i : i];
            if (b.value.has_identity()) offer(a.value, b.value, fresh.object, b.key);
        }
    }

    /// Whether two objects could be one thing: for closures, whether the new is the old one's function.
    bool comparable(Value old, Value fresh) {
        if (old.kind != fresh.kind) return false;
        if (old.kind != Kind::Closure && old.kind != Kind::Opaque) return true;
        lua_State* L = heap_.thread();
        const StackGuard guard(L);
        heap_.push(old);
        heap_.push(fresh);
        if (old.kind == Kind::Opaque) return lua_tocfunction(L, -1) == lua_tocfunction(L, -2);
        const auto before = sources_.trace(Tag::of(L, -2)), after = sources_.trace(Tag::of(L, -1));
        if (before || after)
            return before && after && before->successor && before->successor == after->successor;
        const std::string code = dump(L); // made by `load`
        lua_pop(L, 1);
        return code == dump(L);
    }

    /// Whether the two runs made the same thing. An object that is shared is judged in its own right,
    /// not as a part of this.
    bool equal(Value old, Value fresh, int depth) {
        constexpr int deepest = 100;
        const Node *a = base_.find(old), *b = fresh_.find(fresh);
        if (!a || !b) return old == fresh || (old.has_identity() && !a && !b && old.kind == fresh.kind);
        if (!free(*a, *b)) return counterpart(fresh) == old;
        if (!comparable(old, fresh)) return false;
        if (old.kind != Kind::Table || depth > deepest) return true;
        if (a->references > 1 || b->references > 1) return true;
        bool same = true;
        align_nodes(base_.entries(*a), fresh_.entries(*b), [&](Value key, Value x, Value y) {
            same = same && (key.has_identity() || equal(x, y, depth + 1));
        });
        return same;
    }

    /// 0 if they look the same from outside, 1 if they have the same keys, or else 2.
    int difference(const Node& old, const Node& fresh) {
        int most = 0;
        align_nodes(base_.entries(old), fresh_.entries(fresh), [&](Value, Value a, Value b) {
            if (a.nil() || b.nil())
                most = 2;
            else if (most == 0 && a != b && !(a.has_identity() && comparable(a, b)))
                most = 1;
        });
        return most;
    }

    Heap& heap_;
    const Sources& sources_;
    const Snapshot &base_, &fresh_;
    std::vector<Match> matches_;
    std::vector<const Node*> last_offer_; ///< Spares weighing a class once for each of its instances.
    std::vector<bool> taken_;
    std::vector<const Node*> to_expand_, keyed_by_objects_;
    std::priority_queue<Offer> doubtful_;
    std::size_t offers_ = 0;
};

} // namespace

std::vector<OuterSlot> outer_slots(const Run& base, const Run& fresh, const Forwarding& forwarding) {
    // An append is known by its place among the run's appends to that list, not by its index.
    using Place = std::tuple<Value, Value, std::size_t>;
    std::map<Place, std::size_t> known;
    std::vector<OuterSlot> slots;
    for (const Run* run : {&fresh, &base}) {
        std::map<Value, std::size_t> appends;
        for (const Write& write : run->writes) {
            const Value object = forwarding(write.object),
                        key = write.appended ? Value() : forwarding(write.key);
            const auto [at, added] =
                known.emplace(Place(object, key, write.appended ? appends[object]++ : 0), slots.size());
            if (added) slots.push_back({object, key, write.before, write.before});
            (run == &base ? slots[at->second].base : slots[at->second].fresh) = write.after;
        }
    }
    return slots;
}

std::vector<Match> match_objects(Heap& heap, const Sources& sources, const Run& base, const Run& fresh,
                                 std::span<const OuterSlot> slots) {
    Matcher matcher(heap, sources, base.made, fresh.made);
    std::map<std::string_view, Value> cells;
    for (const Run::Local& local : base.locals) cells.emplace(local.key, local.cell);
    // Backwards, because the last one accepted is the first to be looked into.
    for (auto local = fresh.locals.rbegin(); local != fresh.locals.rend(); ++local)
        if (const auto old = cells.find(local->key); old != cells.end())
            matcher.offer(old->second, local->cell, {}, {}, true);
    for (const OuterSlot& slot : slots) matcher.offer(slot.base, slot.fresh, slot.object, slot.key);
    return matcher.finish();
}

} // namespace molt::lua
