#pragma once

#include "lua/reload/snapshot.h"

#include <string>

namespace molt::lua {

/// All that one run of some top levels did. It is the *base* that the next run is compared with.
struct Run {
    struct Local {
        std::string key;
        Value cell;
    };

    std::vector<Local> locals; ///< The file-level ones, in the order declared.
    std::vector<Write> writes; ///< To what was there before it: the globals, package.loaded and so on.
    std::vector<Write> met;    ///< Some plain fields of those things, with what they held `before` it.
    Snapshot made;             ///< What it made, as it left it.

    void each_value(const auto& visit) {
        for (Local& local : locals) visit(local.cell);
        for (std::vector<Write>* list : {&writes, &met})
            for (Write& write : *list)
                for (Value* value : {&write.object, &write.key, &write.before, &write.after}) visit(*value);
        made.each_value(visit);
    }
};

/// Objects that others take the place of: a new table gives way to the live one that it matches, and
/// an old closure to its new code.
class Forwarding {
public:
    void add(Value from, Value to) {
        if (from.bits >= to_.size()) to_.resize(std::max<std::size_t>(from.bits + 1, to_.size() * 2));
        to_[from.bits] = to;
    }

    /// The object that ends up in the place of the one with this pin; nil if it stays.
    [[nodiscard]] Value of_pin(std::uint64_t pin) const {
        return pin < to_.size() && !to_[pin].nil() ? (*this)(to_[pin]) : Value();
    }

    [[nodiscard]] Value operator()(Value value) const {
        while (value.has_identity() && value.bits < to_.size() && !to_[value.bits].nil())
            value = to_[value.bits];
        return value;
    }

private:
    std::vector<Value> to_;
};

} // namespace molt::lua
