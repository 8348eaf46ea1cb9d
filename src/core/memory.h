#pragma once

// Linux grants any allocation, and kills a process when there turns out to be no memory for it. These turn
// that into an error. They cost next to nothing until some megabytes have been asked for, and do nothing on
// other systems.

#include <cstdint>
#include <string>

namespace molt {

/// Call it before taking memory in an amount that a file or script decides. Throws if so much can't be
/// spared.
void check_memory(std::uint64_t bytes);

/// The same for memory that the system won't count until a software driver has run the frame. What this
/// thread has promised is held against later checks, until it settles.
void promise_memory(std::uint64_t bytes);
void settle_memory();

/// For a vector that is about to take one more item.
void check_growth(const auto& items) {
    if (items.size() == items.capacity()) check_memory(std::uint64_t{2} * items.size() * sizeof items[0]);
}

/// The bytes that this process can still have, by the machine's memory and swap, its control groups and its
/// own limits. /proc and /sys are looked for under `root`.
[[nodiscard]] std::uint64_t spare_memory(const std::string& root = "");

} // namespace molt
