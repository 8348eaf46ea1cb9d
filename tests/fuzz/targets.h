#pragma once

// The parsers that are fuzzed. docs/building.md says how to run them, and how to keep a finding.

#include "core/function_ref.h"

#include <array>
#include <cstdint>
#include <string_view>

namespace molt::fuzz {

// Each takes any bytes, and throws an `Error` if the parser refuses them. Anything else is a finding.
void archive(std::string_view bytes);
void glsl(std::string_view bytes);
void image(std::string_view bytes);
void ini(std::string_view bytes);
void lua_source(std::string_view bytes);
void marshal(std::string_view bytes);
void model(std::string_view bytes);
void replay(std::string_view bytes);
void rewriter(std::string_view bytes);
void save(std::string_view bytes);
void sound(std::string_view bytes);
void terminal_input(std::string_view bytes);
void wgsl(std::string_view bytes);

struct Target {
    std::string_view name; ///< Of its folders in seeds/ and findings/.
    void (*run)(std::string_view bytes);

    /// Whether the parser took them.
    [[nodiscard]] bool play(std::string_view bytes) const;
};

inline constexpr auto targets = std::to_array<Target>({
    {"archive", archive},
    {"glsl", glsl},
    {"image", image},
    {"ini", ini},
    {"lua", lua_source},
    {"marshal", marshal},
    {"model", model},
    {"replay", replay},
    {"rewriter", rewriter},
    {"save", save},
    {"sound", sound},
    {"terminal", terminal_input},
    {"wgsl", wgsl},
});

/// Ends the program unless the promise holds.
void require(bool holds, std::string_view promise);
/// For steps that may not refuse, since an earlier one has taken the input.
void require_no_error(std::string_view promise, FunctionRef<void()> steps);

/// Coverage that the compiler can't see. libFuzzer clears it before each input, and reads it after.
extern std::array<std::uint8_t, 4096> extra_coverage;

} // namespace molt::fuzz
