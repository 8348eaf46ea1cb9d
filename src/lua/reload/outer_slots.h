#pragma once

#include "lua/reload/run.h"

namespace molt::lua {

/// A place outside what two runs made that either of them wrote to, with the value that each left there.
struct OuterSlot {
    Value object, key;
    Value base, fresh;
    /// An item added to a list. The nth that one run added goes with the nth of the other, whatever its
    /// index.
    bool appended = false;
    bool written = false; ///< By the fresh run.
};

[[nodiscard]] std::vector<OuterSlot> outer_slots(const Run& base, const Run& fresh,
                                                 const Forwarding& forwarding);

/// A run that sets a field to what it holds already leaves no trace, as with `winner = nil`. Once the
/// game has changed the field the next run does, and it mustn't be taken for an edit. This corrects
/// those writes of `fresh` to start from what `base` met.
void account_for_unseen_writes(const Run& base, Run& fresh, const Forwarding& forwarding);

} // namespace molt::lua
