#pragma once

#include <string>
#include <string_view>

namespace molt::gpu::wgsl {

/// Writes as the standard asks what naga lets pass and a browser doesn't: sampling where the flow of control
/// isn't uniform, operators that are mixed without brackets, and whole numbers between stages that aren't
/// marked as flat. Every line stays where it is, and so does any mistake.
[[nodiscard]] std::string portable(std::string_view wgsl);

} // namespace molt::gpu::wgsl
