#include "lua/reload/merge.h"

#include "lua/boxes.h"
#include "lua/reload/matching.h"
#include "lua/reload/shapes.h"

namespace molt::lua {
namespace {

using Kind = Value::Kind;
using Node = Snapshot::Node;

/// How far a chain of parents is followed.
constexpr int deepest = 32;

class Merger {
public:
    Merger(Transaction& transaction, const Run& base, const Run& fresh)
        : t_(transaction), heap_(t_.heap), final_(t_.forwarding), base_(base), fresh_(fresh),
          matches_(match_objects(heap_, t_.sources, base, fresh, final_)) {}

    void run() {
        const std::span<const Node> nodes = fresh_.made.nodes();
        for (const Node& node : nodes)
            if (const Node* old = match(node).base; old && node.object.kind != Kind::Closure)
                final_.add(node.object, old->object);
        for (const Node& node : nodes)
            if (match(node).base && node.object.kind == Kind::Closure)
                choose_closure(*match(node).base, node);

        for (const Node& node : nodes) {
            if (final_(node.object) == node.object)
                rewire(node);
            else if (node.object.kind == Kind::Table || node.object.kind == Kind::Cell)
                merge_node(*match(node).base, node);
        }
        std::map<Value, std::vector<OuterSlot>> appends;
        for (const OuterSlot& slot : outer_slots(base_, fresh_, final_)) {
            if (slot.appended)
                appends[slot.object].push_back(slot);
            else if (!t_.edited_earlier(slot.object, slot.key))
                merge_slot(slot.object, slot.object, slot.key, slot.base, slot.fresh);
            else if (slot.written)
                t_.journal.set(slot.object, slot.key, final_(slot.fresh));
        }
        for (const auto& [list, items] : appends) merge_appends(list, items);
    }

private:
    [[nodiscard]] const Match& match(const Node& fresh) const { return matches_[fresh_.made.index(fresh)]; }
    [[nodiscard]] bool same(Value a, Value b) const { return a == b || final_(a) == final_(b); }

    /// The live closure stays if its code and cells are right. Otherwise the new one takes its place.
    void choose_closure(const Node& old, const Node& fresh) {
        lua_State* L = heap_.thread();
        const StackGuard guard(L);
        heap_.push(old.object);
        heap_.push(fresh.object);
        const bool stays =
            Tag::of(L, -1) == Tag::of(L, -2) &&
            std::ranges::equal(base_.made.entries(old), fresh_.made.entries(fresh),
                               [&](const Entry& a, const Entry& b) { return same(a.value, b.value); });
        if (stays)
            final_.add(fresh.object, old.object);
        else
            final_.add(old.object, fresh.object);
    }

    /// Points a new object that joins the game at the live objects, in place of their new twins.
    void rewire(const Node& node) {
        lua_State* L = heap_.thread();
        int upvalue = 0;
        for (const auto& [key, value] : fresh_.made.entries(node)) {
            ++upvalue;
            if (final_(key) == key && final_(value) == value) continue;
            if (node.object.kind == Kind::Closure) {
                const StackGuard guard(L);
                heap_.push(node.object);
                heap_.push(final_(value));
                lua_upvaluejoin(L, -2, upvalue, -1, 1);
                continue;
            }
            if (final_(key) != key) heap_.set(node.object, key, {});
            heap_.set(node.object, final_(key), final_(value));
        }
    }

    void merge_node(const Node& old, const Node& fresh) {
        disarm(fresh);
        const std::span<const Entry> from = base_.made.entries(old), to = fresh_.made.entries(fresh);
        const auto untouched = [&](const Entry& a, const Entry& b) {
            return same(a.key, b.key) && a.value == final_(b.value);
        };
        if (std::ranges::equal(from, to, untouched)) return;
        merge_into(old.object, old, fresh);
        if (const Value other = stand_in(fresh.object, 0); other != old.object && !is_immutable(heap_, other))
            merge_into(other, old, fresh);
    }

    /// The table that the game has put where the source has this one, as `player = new_player()` does;
    /// or else this one's live twin. An edit to a field is meant for whichever is there now.
    Value stand_in(Value object, int depth) {
        const Value twin = final_(object);
        const Node* node = fresh_.made.find(object);
        if (!node || object.kind != Kind::Table || node->references > 1 || depth > deepest) return twin;
        const Match& found = match(*node);
        if (found.key.nil() || found.key.kind == Kind::Integer)
            return twin; // a list's items are not in their places for good
        const Value there = heap_.get(stand_in(found.parent, depth + 1), found.key);
        return there.kind == Kind::Table && !t_.made_by_source(there) ? there : twin;
    }

    void merge_into(Value live, const Node& old, const Node& fresh) {
        const std::span<const Entry> from = base_.made.entries(old), to = fresh_.made.entries(fresh);
        const std::span<const Entry> from_list = from.first(old.length), to_list = to.first(fresh.length);
        const bool list_edited = !std::ranges::equal(
            from_list, to_list, [&](const Entry& a, const Entry& b) { return same(a.value, b.value); });
        const bool whole = list_edited && rearranged(live, from_list);
        if (whole) replace_list(live, to_list, fresh.object);
        const std::size_t first = whole && is_array(heap_, live) ? 0 : 1;
        align(from, to, final_, [&](Value key, Value base, Value now) {
            if (whole && key.kind == Kind::Integer && key.bits - first < std::max(old.length, fresh.length))
                return;
            merge_slot(live, fresh.object, key, base, now);
        });
    }

    /// Whether the game has changed a list so that its indices no longer mean what the source's do.
    bool rearranged(Value live, std::span<const Entry> base) {
        const auto displaced = [&](const Entry& item) {
            return item.value.has_identity() && !same(heap_.get(live, item.key), item.value);
        };
        return heap_.length(live) != base.size() || std::ranges::any_of(base, displaced);
    }

    void replace_list(Value live, std::span<const Entry> items, Value named) {
        const std::size_t length = heap_.length(live);
        t_.overwritten.push_back(fmt("{} had {} items while running; the edit replaces them with {}",
                                     name_of(named, 0), length, items.size()));
        t_.edited[{live, {}}] = {t_.unit, {}};
        for (const Entry& item : items) t_.journal.set(live, item.key, final_(item.value));
        const bool array = is_array(heap_, live);
        for (std::size_t i = length; i > items.size(); --i)
            t_.journal.set(live, Value::integer(array ? i - 1 : i), {});
        if (!array) return;
        lua_pushliteral(heap_.thread(), "length");
        t_.journal.set(live, heap_.pop(), Value::integer(items.size()));
    }

    void merge_slot(Value live, Value named, Value key, Value base, Value fresh) {
        const Value wanted = final_(fresh);
        if (base == wanted) return;
        if (!same(base, wanted)) t_.edited[{live, key}] = {t_.unit, wanted};
        const Value now = heap_.get(live, key);
        if (now == wanted) return;
        // Here an old closure is just giving way to its new code, which other files may be about to call.
        if (same(base, wanted) && now != base) return;
        if (!same(now, base))
            t_.overwritten.push_back(fmt("{} was {} while running; the edit makes it {}",
                                         name_of(named, key, 0), show(now), show(wanted)));
        t_.journal.set(live, key, wanted);
    }

    /// The items that a top level adds to a list of someone else's, wherever they have got to by now.
    void merge_appends(Value list, std::span<const OuterSlot> slots) {
        std::vector<Value> before(heap_.length(list));
        for (std::size_t i = 0; i < before.size(); ++i) before[i] = heap_.get(list, Value::integer(i + 1));
        std::vector<Value> after = before;
        for (const OuterSlot& slot : slots) {
            if (slot.base.nil() || t_.edited_earlier(list, {})) {
                after.push_back(final_(slot.fresh));
                continue;
            }
            const auto is_it = [&](Value item) { return same(item, slot.base); };
            std::size_t at = slot.key.bits - 1;
            if (at >= before.size() || !is_it(before[at]))
                at = static_cast<std::size_t>(std::ranges::find_if(before, is_it) - before.begin());
            if (at < before.size()) after[at] = final_(slot.fresh); // unless the game has taken it out
        }
        std::erase(after, Value());
        after.resize(std::max(after.size(), before.size()));
        for (std::size_t i = 0; i < after.size(); ++i)
            if (i >= before.size() || after[i] != before[i])
                t_.journal.set(list, Value::integer(i + 1), after[i]);
    }

    /// A twin is about to be garbage, and must not close what the live object still uses.
    void disarm(const Node& twin) {
        const std::span<const Entry> entries = fresh_.made.entries(twin);
        if (!entries.empty() && entries.back().key == metatable_key)
            heap_.set(twin.object, metatable_key, {});
    }

    std::string show(Value value) {
        constexpr std::size_t longest = 40;
        lua_State* L = heap_.thread();
        const StackGuard guard(L);
        heap_.push(value);
        if (value.kind == Kind::String) return fmt("\"{}\"", view(L, -1).substr(0, longest));
        if (value.kind == Kind::Boolean) return value.bits ? "true" : "false";
        if (const VectorBox* box = VectorBox::at(L, -1)) return box->type->show(box->floats());
        if (lua_isnumber(L, -1)) return std::string(view(L, -1));
        return value.nil() ? "nil" : fmt("a {}", luaL_typename(L, -1));
    }

    /// How the source would refer to an object of the new run; "" for what it didn't make.
    std::string name_of(Value object, int depth) {
        const auto local = std::ranges::find(fresh_.locals, object, &Run::Local::cell);
        if (local != fresh_.locals.end()) return std::string(local_label(local->key));
        const Node* node = fresh_.made.find(object);
        return node && depth < deepest ? name_of(match(*node).parent, match(*node).key, depth + 1) : "";
    }

    std::string name_of(Value object, Value key, int depth) {
        const std::string owner = name_of(object, depth);
        if (key == content_key || key.nil()) return owner.empty() ? "a captured variable" : owner;
        if (key == metatable_key) return "the metatable of " + owner;
        if (key.kind != Kind::String) return fmt("{}[{}]", owner, show(key));
        const std::string quoted = show(key), field = quoted.substr(1, quoted.size() - 2);
        if (owner.empty())
            return field.substr(field.starts_with('/') ? 1 : 0); // a global, a module or a kept value
        return field.empty() ? owner : owner + "." + field;
    }

    Transaction& t_;
    Heap& heap_;
    Forwarding& final_;
    const Run &base_, &fresh_;
    std::vector<Match> matches_;
};

} // namespace

void merge(Transaction& transaction, const Run& base, const Run& fresh) {
    const CollectorPause pause(transaction.heap.thread());
    Merger(transaction, base, fresh).run();
}

} // namespace molt::lua
