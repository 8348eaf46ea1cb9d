#include "gpu/shaders/validate.h"

#include "core/error.h"
#include "gpu/driver.h"
#include "gpu/shaders/strings.h"

namespace molt::gpu {
namespace {

/// One of naga's types as Rust prints it, "Vector { size: Tri, scalar: Scalar { kind: Float, width: 4 } }",
/// as WGSL writes it.
std::string type_name(std::string_view debug) {
    const auto size = [&](std::string_view field) {
        const std::string_view value = after(debug, field);
        return value.starts_with("Bi") ? 2 : value.starts_with("Tri") ? 3 : 4;
    };
    const std::string_view kind = before(after(debug, "kind: "), ",");
    const std::string_view scalar = kind == "Bool"            ? "bool"
                                    : kind == "Uint"          ? "u32"
                                    : contains(kind, "Float") ? "f32"
                                                              : "i32";
    if (debug.starts_with("Vector")) return fmt("vec{}<{}>", size("size: "), scalar);
    if (debug.starts_with("Matrix")) return fmt("mat{}x{}<{}>", size("columns: "), size("rows: "), scalar);
    return std::string(scalar);
}

/// The length of the one balanced group of brackets that starts at the first bracket of `text`, with all
/// before.
std::size_t through_brackets(std::string_view text) {
    int open = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '(' || text[at] == '{' || text[at] == '[') ++open;
        if ((text[at] == ')' || text[at] == '}' || text[at] == ']') && --open == 0) return at + 1;
    }
    return text.size();
}

/// Drops naga's numbers for its own objects, as in "Function [3] 'main'", and writes types as WGSL does.
std::string in_plain_words(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.starts_with(" Some([") ||
            (text.starts_with(" [") && text.find_first_not_of("0123456789", 2) == text.find(']'))) {
            length = through_brackets(text);
        } else if (text.starts_with("Scalar(") || text.starts_with("Scalar {") ||
                   text.starts_with("Vector {") || text.starts_with("Matrix {")) {
            length = through_brackets(text);
            result += type_name(text.substr(0, length));
        } else {
            result += text[0];
        }
        text.remove_prefix(length);
    }
    return result;
}

/// naga draws a headline, numbered source lines with marks and labels under them, and notes after "=". An
/// error of validation marks each thing round the fault, and its notes go from the outermost cause inwards.
Refusal read_report(std::string_view report) {
    Refusal refusal;
    const bool parsing = contains(report, "parsing error: ");
    std::string_view headline, note, last;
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
            if (!parsing || contains(line, "redefinition")) refusal.line = numbered;
        }
    }
    if (headline.starts_with("Function") || headline.starts_with("Entry point"))
        refusal.function = headline.starts_with("Function") ? before(after(headline, "'"), "'")
                                                            : before(after(headline, "point "), " ");
    if (headline.empty()) headline = last;
    refusal.what = parsing || note.empty() ? headline : note;
    if (parsing && !note.empty()) refusal.what += fmt("; {}", note);
    refusal.what = in_plain_words(refusal.what.substr(0, 1000));
    return refusal;
}

} // namespace

std::optional<Refusal> validate(Device& device, const ModuleCode& code) {
    device.check(); // an earlier error is not this module's
    const Owned<WGPUShaderModuleImpl> module = make_module(device, code);
    try {
        device.check();
    } catch (const Error& error) {
        return read_report(error.what());
    }
    return std::nullopt;
}

} // namespace molt::gpu
