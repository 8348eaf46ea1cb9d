#include "lua/reload/outer_slots.h"

#include <map>
#include <set>

namespace molt::lua {

std::vector<OuterSlot> outer_slots(const Run& base, const Run& fresh, const Forwarding& forwarding) {
    using Place = std::tuple<Value, Value, std::size_t>;
    std::map<Place, std::size_t> known;
    std::vector<OuterSlot> slots;
    for (const Run* run : {&base, &fresh}) {
        std::map<Value, std::size_t> appends;
        for (const Write& write : run->writes) {
            const Value object = forwarding(write.object), key = forwarding(write.key);
            const Place place = write.appended ? Place(object, {}, appends[object]++) : Place(object, key, 0);
            const auto [at, added] = known.emplace(place, slots.size());
            if (added) slots.push_back({object, key, write.before, write.before, write.appended});
            OuterSlot& slot = slots[at->second];
            slot.written = run == &fresh;
            (slot.written ? slot.fresh : slot.base) = write.after;
        }
    }
    return slots;
}

void account_for_unseen_writes(const Run& base, Run& fresh, const Forwarding& forwarding) {
    using Place = std::pair<Value, Value>;
    std::set<Place> seen;
    for (const Write& write : base.writes) seen.emplace(forwarding(write.object), forwarding(write.key));
    std::map<Place, Value> met;
    for (const Write& field : base.met) met.emplace(Place(forwarding(field.object), field.key), field.before);

    for (Write& write : fresh.writes) {
        const Place place(write.object, write.key);
        if (write.appended || seen.contains(place)) continue;
        const auto found = met.find(place);
        const Value then = found == met.end() ? Value() : found->second;
        if (then != write.after) continue;
        // The next run will meet this again, and so be compared with it in turn.
        write.before = then;
        std::erase_if(fresh.met, [&](const Write& field) { return Place(field.object, field.key) == place; });
        fresh.met.push_back(write);
    }
}

} // namespace molt::lua
