#include "lua/reload/pairing.h"

#include "core/hash.h"
#include "lua/generated.h"

#include <algorithm>
#include <map>

namespace molt::lua {
namespace {

using Function = Version::Function;
using Indices = std::vector<std::size_t>;
using Key = std::optional<std::uint64_t>;

Key by_text_and_label(const Function& function) {
    return stable_hash(function.label, function.text_hash);
}
Key by_name(const Function& function) {
    return function.named ? Key(stable_hash(function.label)) : std::nullopt;
}
Key by_text(const Function& function) {
    return function.text_hash;
}
/// A context tells functions apart only if it holds something like an event's name.
Key by_context(const Function& function) {
    return function.label.find_first_of("\"'[") == std::string::npos ? std::nullopt
                                                                     : Key(stable_hash(function.label));
}

/// The share of their tokens that two functions have in common, from 0 to 1.
double likeness(const Function& a, const Function& b) {
    std::vector<std::uint32_t> first = a.tokens, second = b.tokens, common;
    std::ranges::sort(first);
    std::ranges::sort(second);
    std::ranges::set_intersection(first, second, std::back_inserter(common));
    return 2.0 * static_cast<double>(common.size()) / static_cast<double>(first.size() + second.size());
}

Indices::const_iterator after(const Indices& indices, std::size_t index) {
    return std::ranges::upper_bound(indices, index); // functions are numbered in the order of the source
}

class Pairer {
public:
    Pairer(const Version& before, const Version& later)
        : old_(before.functions), new_(later.functions), fates_(old_.size()), taken_(new_.size()) {}

    std::vector<Fate> run() {
        pair(0, 0);
        // What is left may have moved to another function, or be inside one that has no pair.
        pair_alike(all_of(old_), all_of(new_), by_text_and_label, false);
        pair_alike(all_of(old_), all_of(new_), by_name, false);
        pair_alike(all_of(old_), all_of(new_), by_text, false);
        return std::move(fates_);
    }

private:
    static Indices all_of(const std::vector<Function>& functions) {
        Indices indices;
        for (std::size_t i = 0; i < functions.size(); ++i)
            if (!functions[i].probe) indices.push_back(i);
        return indices;
    }

    [[nodiscard]] bool paired(std::size_t old) const { return fates_[old].kind == Fate::Kind::Paired; }

    void pair(std::size_t old, std::size_t fresh) {
        if (paired(old) || taken_[fresh]) return;
        fates_[old] = {Fate::Kind::Paired, fresh};
        taken_[fresh] = true;
        const Indices &olds = old_[old].children, &news = new_[fresh].children;
        pair_alike(olds, news, by_text_and_label, true);
        // A name that is still there counts for more than its old text turning up under another.
        pair_alike(olds, news, by_name, false);
        pair_alike(olds, news, by_text, false);
        pair_alike(olds, news, by_context, false);
        // A compiler's wrappers come and go among the functions that the game's author sees.
        for (const bool wrappers : {false, true})
            pair_by_place(those_of(olds, old_, wrappers), those_of(news, new_, wrappers));
    }

    static Indices those_of(Indices indices, const std::vector<Function>& functions, bool wrappers) {
        std::erase_if(indices,
                      [&](std::size_t i) { return (functions[i].label == wrapper_label) != wrappers; });
        return indices;
    }

    /// Pairs the free functions whose key is theirs alone; or, with `in_order`, is shared by as many
    /// on one side as on the other.
    void pair_alike(const Indices& olds, const Indices& news, Key (*key_of)(const Function&), bool in_order) {
        std::map<std::uint64_t, std::pair<Indices, Indices>> groups;
        for (const std::size_t old : olds)
            if (const Key key = key_of(old_[old]); key && !paired(old)) groups[*key].first.push_back(old);
        for (const std::size_t fresh : news)
            if (const Key key = key_of(new_[fresh]); key && !taken_[fresh])
                groups[*key].second.push_back(fresh);
        for (const auto& [key, group] : groups) {
            const auto& [from, to] = group;
            if (from.size() != to.size() || (from.size() > 1 && !in_order)) continue;
            for (std::size_t i = 0; i < from.size(); ++i) pair(from[i], to[i]);
        }
    }

    /// Looks at each run of free functions, and at the free ones that follow the same neighbour now.
    void pair_by_place(const Indices& olds, const Indices& news) {
        const auto is_free = [&](std::size_t old) { return !paired(old); };
        for (auto start = olds.begin(); (start = std::find_if(start, olds.end(), is_free)) != olds.end();) {
            const auto end = std::find_if_not(start, olds.end(), is_free);
            const auto first = start == olds.begin() ? news.begin() : after(news, fates_[start[-1]].function);
            const auto last =
                std::find_if(first, news.end(), [&](std::size_t fresh) { return taken_[fresh]; });
            pair_run({start, end}, {first, last});
            start = end;
        }
    }

    void pair_run(Indices olds, Indices news) {
        // A name that only one side has is a function that was added or removed.
        const auto drop_lone_names = [](Indices& side, const std::vector<Function>& own, const Indices& other,
                                        const std::vector<Function>& others) {
            std::erase_if(side, [&](std::size_t i) {
                return own[i].named && std::ranges::none_of(other, [&](std::size_t j) {
                           return others[j].label == own[i].label;
                       });
            });
        };
        drop_lone_names(olds, old_, news, new_);
        drop_lone_names(news, new_, olds, old_);
        if (news.empty()) return;
        const bool clear = olds.size() == news.size() && lines_up(olds, news);
        for (std::size_t i = 0; i < olds.size(); ++i) {
            if (clear)
                pair(olds[i], news[i]);
            else
                fates_[olds[i]].kind = Fate::Kind::Ambiguous;
        }
    }

    /// False if the functions look as if they were reordered as well as edited.
    [[nodiscard]] bool lines_up(const Indices& olds, const Indices& news) const {
        constexpr std::size_t neighbours = 8; // keeps a file of a thousand edited callbacks quick
        for (std::size_t i = 0; i < olds.size(); ++i) {
            const Function &a = old_[olds[i]], &x = new_[news[i]];
            if (a.named && a.label != x.label) return false;
            for (std::size_t j = i + 1; j < std::min(olds.size(), i + neighbours); ++j) {
                const Function &b = old_[olds[j]], &y = new_[news[j]];
                if (likeness(a, y) + likeness(b, x) > likeness(a, x) + likeness(b, y)) return false;
            }
        }
        return true;
    }

    const std::vector<Function>&old_, &new_;
    std::vector<Fate> fates_;
    std::vector<bool> taken_;
};

} // namespace

std::vector<Fate> pair_functions(const Version& before, const Version& after) {
    return Pairer(before, after).run();
}

} // namespace molt::lua
