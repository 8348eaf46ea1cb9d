#pragma once

// Some libraries can be made to take any time and memory by a few lines of a file, and can't be stopped. On
// Linux such a call runs in a forked copy of the process, which can be.

#include "core/function_ref.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace molt {

#ifdef __linux__
inline constexpr bool can_run_apart = true;
#else
inline constexpr bool can_run_apart = false;
#endif

struct Allowance {
    double seconds = 0; ///< Of the processor's time, so that a busy machine refuses nothing.
    std::uint64_t mebibytes = 0;
};

using Ask = FunctionRef<std::string(std::string_view question)>;

/// Gives what `work` returns, or throws its error. Nothing else that it does is kept, and it has none of the
/// process's other threads, nor may it use their locks or open files. What it asks is answered here, by
/// `answer`. If it crashes or passes its allowance, the error starts with `doing`: "drawing it".
///
/// Where there can be no copy, it runs in place, with no limit.
[[nodiscard]] std::string run_apart(std::string_view doing, Allowance allowance,
                                    FunctionRef<std::string(Ask)> work, Ask answer);
[[nodiscard]] std::string run_apart(std::string_view doing, Allowance allowance,
                                    FunctionRef<std::string()> work);

/// For any use in place of a library that is also used apart. No copy is made meanwhile, since it would find
/// the library's locks taken for ever.
void run_in_place(FunctionRef<void()> work);

} // namespace molt
