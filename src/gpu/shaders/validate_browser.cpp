#include "gpu/driver.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/validate.h"

namespace molt::gpu {

std::optional<Refusal> validate(Device& device, const ModuleCode& code) {
    const Owned<WGPUShaderModuleImpl> module = make_module(device, code);
    const std::string verdict = take_verdict(device);
    if (verdict.empty()) return std::nullopt;
    // The page puts "line 12: " first, if the browser has named one.
    if (!verdict.starts_with("line ")) return Refusal{.what = verdict};
    return Refusal{leading_number(after(verdict, " ")), std::string(after(verdict, ": "))};
}

} // namespace molt::gpu
