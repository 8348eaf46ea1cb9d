#include "rgss/effects/slots.h"

#include "gpu/shaders/strings.h"
#include "gpu/shaders/tokens.h"

namespace molt::rgss {
namespace {

bool is_called(const gpu::Binding& binding, std::string_view name) {
    // The compiler takes "x_image" and "x_sampler" for the halves of a sampler2D x.
    return !name.empty() &&
           (name == binding.name || name == binding.alias || name == binding.name + "_image");
}

} // namespace

void find_slots(std::string_view glsl, const gpu::Parameters& parameters, std::vector<Slot>& slots) {
    const std::vector<gpu::Token> tokens = gpu::tokenize(glsl);
    const auto at = [&](std::size_t i) { return tokens[std::min(i, tokens.size() - 1)]; };
    int set = 0, number = -1;
    bool uniform = false;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (at(i) == "=" && at(i + 1).kind == gpu::Token::Kind::Number) {
            if (at(i - 1) == "set") set = gpu::leading_number(at(i + 1).text);
            if (at(i - 1) == "binding") number = gpu::leading_number(at(i + 1).text);
        }
        uniform |= at(i - 1) == "uniform";
        if (at(i) != ";" && at(i) != "{") continue;
        // Just before either is the name of the variable or the block.
        if (uniform && number >= 0)
            for (const gpu::Parameters::Parameter& parameter : parameters.all())
                if (parameter.parent < 0 && is_called(*parameter.binding, at(i - 1).text))
                    slots.push_back({set, number, &parameter});
        set = 0;
        number = -1;
        uniform = false;
    }
}

} // namespace molt::rgss
