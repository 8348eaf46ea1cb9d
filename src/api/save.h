#pragma once

#include "core/api.h"
#include "runtime/save_slot.h"

#include <optional>

namespace molt::api {

void declare_save(auto& api) {
    api.module("save", "Tables that outlast a run, kept by name in the data folder of the game's `id`.");

    api.template provided<std::optional<Any>(std::string_view)>(
        Effect::Reads, "read(name) -> table",
        "A new copy of the table last written, or nil if there is none. A damaged save is an error.");
    api.template provided<void(std::string_view, Any)>(
        Effect::Acts, "write(name, table)",
        "Saves a table of booleans, numbers, strings, vectors and tables. A failure leaves the old save.");
    api.acts("delete(name) -> existed", "Removes a save, if there is one.",
             [](Engine& e, std::string_view name) { return SaveSlot(e, name).remove(); });
}

} // namespace molt::api
