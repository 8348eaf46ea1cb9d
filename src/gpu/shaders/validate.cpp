#include "gpu/shaders/validate.h"

#include "core/error.h"
#include "gpu/device.h"
#include "gpu/shaders/strings.h"
#include "gpu/webgpu_api.h"

namespace molt::gpu {
namespace {

/// Drops naga's numbers for its own objects, as in "Function [3] 'main' is invalid".
std::string without_handles(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t end = text.find_first_not_of("0123456789", at + 2);
        if (text.substr(at, 2) == " [" && end != std::string_view::npos && end > at + 2 && text[end] == ']')
            at = end;
        else
            result += text[at];
    }
    return result;
}

/// naga draws a headline, numbered source lines with marks and labels under them, and notes after "=". An
/// error of validation marks each thing round the fault, and its notes go from the outermost cause inwards.
Refusal read_report(std::string_view report) {
    Refusal refusal;
    const bool parsing = contains(report, "parsing error: ");
    std::string_view headline, label, note, last;
    int numbered = 0;
    while (!report.empty()) {
        const std::string_view line = trimmed(take_line(report));
        if (line.empty()) continue;
        last = line;
        if (headline.empty()) {
            if (line.starts_with("Shader")) headline = after(line, "error: ");
        } else if (line.starts_with("┌─")) {
            refusal.line = leading_number(after(line, ":"));
        } else if (leading_number(line) > 0) {
            numbered = leading_number(line);
        } else if (line.starts_with("= ")) {
            note = line.substr(line.starts_with("= note: ") ? 8 : 2);
        } else if (line.starts_with("│") && contains(line, "^") && !contains(line, "─")) {
            if (parsing && !label.empty()) continue;
            refusal.line = numbered;
            label = trimmed(line.substr(std::min(line.find_first_not_of('^', line.find('^')), line.size())));
        }
    }
    if (headline.starts_with("Function") || headline.starts_with("Entry point"))
        refusal.function = headline.starts_with("Function") ? before(after(headline, "'"), "'")
                                                            : before(after(headline, "point "), " ");
    if (headline.empty()) headline = last;
    refusal.what = parsing || note.empty() ? headline : note;
    if (parsing && !note.empty()) refusal.what += fmt("; {}", note);
    refusal.what = without_handles(refusal.what);
    return refusal;
}

} // namespace

std::optional<Refusal> validate(Device& device, const ModuleCode& code) {
    device.check(); // an earlier error is not this module's
    const WGPUShaderSourceWGSL wgsl{{nullptr, WGPUSType_ShaderSourceWGSL}, to_wgpu(code.wgsl)};
    const WGPUShaderSourceSPIRV spirv{{nullptr, WGPUSType_ShaderSourceSPIRV},
                                      static_cast<std::uint32_t>(code.spirv.size()),
                                      code.spirv.data()};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain =
                                                    code.spirv.empty() ? &wgsl.chain : &spirv.chain};
    const Owned<WGPUShaderModuleImpl> module(wgpuDeviceCreateShaderModule(device.handle(), &descriptor));
    try {
        device.check();
    } catch (const Error& error) {
        return read_report(error.what());
    }
    return std::nullopt;
}

} // namespace molt::gpu
