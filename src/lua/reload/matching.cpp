#include "lua/reload/matching.h"

#include "lua/reload/fingerprint.h"
#include "lua/reload/shapes.h"

#include <queue>
#include <ranges>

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
        // What is in both snapshots was made by neither run, and only reached in a way that isn't watched.
        if (!a || !b || fresh_.find(old) || base_.find(fresh) || !free(*a, *b)) return;
        if (std::exchange(last_offer_[fresh_.index(*b)], a) == a || !comparable(old, fresh)) return;
        if ((immutable(base_, *a) || immutable(fresh_, *b)) && !look_alike(old, fresh, 0)) return;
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
        } while (retry_object_keys() || match_keys(Doubt::None) || match_keys(Doubt::Twins) ||
                 match_keys(Doubt::Edited));
        return std::move(matches_);
    }

private:
    enum class Doubt { None, Twins, Edited };

    struct Offer {
        double difference = 0;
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

    /// The snapshot is asked first, since a large game's tables are long out of the processor's cache.
    [[nodiscard]] bool immutable(const Snapshot& snapshot, const Node& node) const {
        const std::span<const Entry> entries = snapshot.entries(node);
        return !entries.empty() && entries.back().key == metatable_key && is_immutable(heap_, node.object);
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

    /// Offers the keys that nothing else leads to, such as the members of a set. It takes those that look
    /// like one of the other run's alone; or, as `doubt` allows, that look like several, or are the only ones
    /// left.
    bool match_keys(Doubt doubt) {
        const std::size_t before = offers_;
        for (const Node* fresh : keyed_by_objects_) {
            std::map<std::uint64_t, std::pair<std::vector<Value>, std::vector<Value>>> groups;
            const auto look = [&](Fingerprints& of, const Entry& entry) {
                return doubt == Doubt::Edited ? 0 : of(entry.key) * 31 + of(entry.value);
            };
            for (const Entry& entry : base_.entries(*matches_[fresh_.index(*fresh)].base))
                if (const Node* key = base_.find(entry.key); key && !taken_[base_.index(*key)])
                    groups[look(base_prints_, entry)].first.push_back(entry.key);
            for (const Entry& entry : fresh_.entries(*fresh))
                if (const Node* key = fresh_.find(entry.key); key && !matches_[fresh_.index(*key)].base)
                    groups[look(fresh_prints_, entry)].second.push_back(entry.key);
            for (const auto& [print, group] : groups) {
                const auto& [from, to] = group;
                if (doubt != Doubt::Twins && (from.size() != 1 || to.size() != 1)) continue;
                for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i)
                    offer(from[i], to[i], fresh->object, {}, true);
            }
            if (doubt != Doubt::None && offers_ != before) break; // that may settle the others
        }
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

        // Items that look as they did stay paired in their places. The edit may have moved the others.
        std::vector<const Entry*> left, right;
        for (std::size_t i = 0; i < std::max(from.size(), to.size()); ++i) {
            if (from.size() == to.size() && look_alike(from[i].value, to[i].value, 2)) {
                offer(from[i].value, to[i].value, fresh.object, to[i].key);
                continue;
            }
            if (i < from.size() && base_.find(from[i].value)) left.push_back(&from[i]);
            if (i < to.size() && fresh_.find(to[i].value)) right.push_back(&to[i]);
        }
        match_moved(left, right, fresh.object);
    }

    /// Pairs items by their looks, and then the rest in order.
    void match_moved(std::vector<const Entry*>& from, std::vector<const Entry*>& to, Value list) {
        std::multimap<std::uint64_t, const Entry**> by_look;
        for (const Entry*& item : from) by_look.emplace(base_prints_(item->value), &item);
        std::erase_if(to, [&](const Entry* item) {
            const auto twin = by_look.lower_bound(fresh_prints_(item->value));
            if (twin == by_look.end() || twin->first != fresh_prints_(item->value)) return false;
            offer(std::exchange(*twin->second, nullptr)->value, item->value, list, item->key);
            by_look.erase(twin);
            return true;
        });
        std::erase(from, nullptr);
        for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i)
            offer(from[i]->value, to[i]->value, list, to[i]->key);
    }

    /// A quick first look, which goes `depth` steps into the tables that are theirs alone, and takes any
    /// other two objects inside them for the same.
    [[nodiscard]] bool look_alike(Value old, Value fresh, int depth) const {
        const Node *a = base_.find(old), *b = fresh_.find(fresh);
        if (!a || !b) return !a && !b;
        const auto alike = [&](const Entry& x, const Entry& y) {
            if (x.key != y.key) return false;
            if (!x.value.has_identity() || !y.value.has_identity()) return x.value == y.value;
            const Node* inner = depth > 0 && x.value.kind == Kind::Table ? base_.find(x.value) : nullptr;
            return !inner || inner->references > 1 || look_alike(x.value, y.value, depth - 1);
        };
        return old.kind == Kind::Table && fresh.kind == Kind::Table &&
               std::ranges::equal(base_.entries(*a), fresh_.entries(*b), alike);
    }

    bool comparable(Value old, Value fresh) {
        return old.kind == fresh.kind && (old.kind == Kind::Table || origin_of(heap_, sources_, old) ==
                                                                         origin_of(heap_, sources_, fresh));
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

    /// How unlike they look from outside: from 0, to 1 if they have no key in common.
    double difference(const Node& old, const Node& fresh) {
        double keys = 0, unlike = 0;
        align_nodes(base_.entries(old), fresh_.entries(fresh), [&](Value, Value a, Value b) {
            ++keys;
            if (a.nil() || b.nil())
                unlike += 1;
            else if (a != b && !(a.has_identity() && comparable(a, b)))
                unlike += 0.5;
        });
        return unlike / std::max(keys, 1.0);
    }

    Heap& heap_;
    const Sources& sources_;
    const Snapshot &base_, &fresh_;
    Fingerprints base_prints_{heap_, sources_, base_}, fresh_prints_{heap_, sources_, fresh_};
    std::vector<Match> matches_;
    std::vector<const Node*> last_offer_; ///< Spares weighing a class once for each of its instances.
    std::vector<bool> taken_;
    std::vector<const Node*> to_expand_, keyed_by_objects_;
    std::priority_queue<Offer> doubtful_;
    std::size_t offers_ = 0;
};

} // namespace

std::vector<Match> match_objects(Heap& heap, const Sources& sources, const Run& base, const Run& fresh,
                                 const Forwarding& forwarding) {
    Matcher matcher(heap, sources, base.made, fresh.made);
    std::map<std::string_view, Value> cells;
    for (const Run::Local& local : base.locals) cells.emplace(local.key, local.cell);
    // Backwards, because the last one accepted is the first to be looked into.
    for (const Run::Local& local : std::views::reverse(fresh.locals))
        if (const auto old = cells.find(local.key); old != cells.end())
            matcher.offer(old->second, local.cell, {}, {}, true);
    for (const OuterSlot& slot : outer_slots(base, fresh, forwarding))
        matcher.offer(slot.base, slot.fresh, slot.object, slot.key);
    return matcher.finish();
}

} // namespace molt::lua
