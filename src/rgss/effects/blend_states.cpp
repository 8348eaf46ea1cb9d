#include "rgss/effects/blend_states.h"

#include "core/error.h"
#include "core/suggest.h"
#include "gpu/shaders/strings.h"

#include <array>
#include <cctype>

namespace molt::rgss {
namespace {

using gpu::BlendState;
using gpu::is_one_of;

// In the order of their enums.
constexpr std::array<std::string_view, 5> operations{"add", "subtract", "reverse-subtract", "min", "max"};
constexpr std::array<std::string_view, 10> factors{
    "zero", "one",           "src",       "one-minus-src",      "src-alpha", "one-minus-src-alpha",
    "dst",  "one-minus-dst", "dst-alpha", "one-minus-dst-alpha"};

template <class Enum>
Enum choice(std::string_view word, std::span<const std::string_view> words, std::string_view key) {
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) fail("blend_states: {} can be {}, not \"{}\"", key, quoted_list(words), word);
    return static_cast<Enum>(found - words.begin());
}

BlendState::Factor factor(std::string_view word, std::string_view key) {
    // Nothing sets the blend constant, which starts at zero.
    if (word == "constant") return BlendState::Factor::Zero;
    if (word == "one-minus-constant") return BlendState::Factor::One;
    return choice<BlendState::Factor>(word, factors, key);
}

void change(BlendState& state, std::string_view key, std::string_view value) {
    BlendState::Rule& rule = gpu::contains(key, "alpha") ? state.alpha : state.color;
    if (is_one_of(key, "src_color src_rgb color_src src src_alpha alpha_src"))
        rule.source = factor(value, key);
    else if (is_one_of(key, "dst_color dst_rgb color_dst dst dst_alpha alpha_dst"))
        rule.target = factor(value, key);
    else if (is_one_of(key, "op_color color_op equal_rgb equal_color op_alpha alpha_op equal_alpha"))
        rule.operation = choice<BlendState::Operation>(value, operations, key);
    else
        fail(R"(blend_states can be "normal", "addition", "subtract" or "none", or values for src_color, )"
             R"(dst_color, op_color, src_alpha, dst_alpha and op_alpha; it has "{}")",
             key);
}

} // namespace

gpu::BlendState read_blend_states(std::string_view text) {
    std::string lines(gpu::trimmed(text));
    for (char& c : lines)
        c = c == ';' || c == ',' ? '\n' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (is_one_of(lines, "none off disable disabled")) return blend_state(gpu::Blend::Replace);
    if (is_one_of(lines, "addition add additive")) return blend_state(gpu::Blend::Add);
    if (is_one_of(lines, "subtract sub")) return blend_state(gpu::Blend::Subtract);
    BlendState state = blend_state(gpu::Blend::Alpha);
    if (is_one_of(lines, "normal alpha premultiplied")) return state;
    for (std::string_view rest = lines; !rest.empty();)
        if (const std::string_view field = gpu::trimmed(gpu::take_line(rest)); !field.empty())
            change(state, gpu::trimmed(gpu::before(field, "=")), gpu::trimmed(gpu::after(field, "=")));
    return state;
}

} // namespace molt::rgss
