#include "gpu/shaders/wgsl/checks.h"

#include "core/error.h"
#include "core/scoped.h"
#include "gpu/shaders/limits.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/wgsl/constants.h"
#include "gpu/shaders/wgsl/spelling.h"
#include "gpu/shaders/wgsl/uses.h"

namespace molt::gpu::wgsl {
namespace {

constexpr int max_depth = 2500; // beyond the longest chain of declarations

/// Sizes types that may not be valid: what can't be worked out counts as one number.
class Measurer {
public:
    explicit Measurer(const Syntax& syntax) : syntax_(syntax), constants_(syntax) {}

    Extent of(const Expression& type) {
        const Scoped deeper(depth_, depth_ + 1);
        if (depth_ > max_depth) return checked({.depth = depth_}, type.text);
        if (const Declaration* declared = syntax_.find(type.text)) return of(*declared);
        if (type.text == "array" && !type.templates.empty())
            return checked(
                of(type.templates[0]).array(type.templates.size() > 1 ? length(type.templates[1]) : 1),
                type.text);
        const Shape shape = type.text.starts_with("vec") || type.text.starts_with("mat")
                                ? shape_of(syntax_, type).value_or(Shape{})
                                : Shape{};
        return {.numbers = static_cast<double>(shape.rows * shape.columns)};
    }

    /// Of what `value` constructs or names.
    Extent of_value(const Expression& value) {
        const Scoped deeper(depth_, depth_ + 1);
        if (value.kind == Expression::Kind::Name) return of(value);
        if (value.kind != Expression::Kind::Call) return {.numbers = 1};
        if (value.text != "array" || !value.templates.empty() || value.operands.empty()) return of(value);
        return of_value(value.operands[0]).array(static_cast<std::uint32_t>(value.operands.size()));
    }

    /// Of a struct or alias, or of a variable or constant.
    Extent of(const Declaration& declaration) {
        // The entry also ends a cycle.
        if (const auto [known, fresh] = known_.try_emplace(&declaration); !fresh) return known->second;
        Extent extent = declaration.type    ? of(*declaration.type)
                        : declaration.value ? of_value(*declaration.value)
                                            : Extent{};
        if (declaration.kind == Declaration::Kind::Struct)
            for (const Declaration& field : declaration.fields) extent.add_member(of(field.declared_type()));
        return known_[&declaration] = checked(extent, declaration.name);
    }

private:
    std::uint32_t length(const Expression& expression) {
        const std::optional<Value> value = constants_.value_of(expression);
        const bool whole = value && value->parts.empty() && value->number >= 0 && value->number < 0x1p32;
        return whole ? static_cast<std::uint32_t>(value->number) : 1;
    }

    [[nodiscard]] Extent checked(const Extent& extent, std::string_view at) const {
        check_type(extent, syntax_.text(), syntax_.text().line_of(at));
        return extent;
    }

    const Syntax& syntax_;
    Constants constants_;
    int depth_ = 0;
    std::unordered_map<const Declaration*, Extent> known_;
};

/// Checks each type that a function's body names for a variable or a constructor.
void check_body(const Syntax& syntax, const Declaration& function, Measurer& measurer) {
    const std::span<const Token> body = function.body;
    for (std::size_t i = 1; i + 1 < body.size(); ++i) {
        const Declaration* declared = syntax.find(body[i].text);
        const bool named = declared && (declared->kind == Declaration::Kind::Struct ||
                                        declared->kind == Declaration::Kind::Alias);
        const bool is_type =
            named ? body[i - 1] == ":" || body[i + 1] == "(" : body[i] == "array" && body[i + 1] == "<";
        if (!is_type || body[i - 1] == ",") continue; // as in `ptr<storage, array<f32, 100000>>`
        std::optional<Expression> type;
        try {
            type = parse_type(syntax.text(), body.subspan(i));
        } catch (const Error&) {
            return; // naga will say what is wrong
        }
        check_value(measurer.of(*type), syntax.text(), syntax.text().line_of(body[i].text));
    }
}

/// In OpenGL naga makes every depth texture a shadow sampler, which can only compare.
void check_depth_samples(const Syntax& syntax, const Declaration& function) {
    const std::span<const Token> body = function.body;
    for (std::size_t i = 0; i + 2 < body.size(); ++i) {
        const std::string_view call = body[i].text, name = body[i + 2].text;
        if (!is_one_of(call, "textureSample textureSampleLevel") || body[i + 1] != "(" || syntax.find(call))
            continue;
        const auto parameter = std::ranges::find(function.fields, name, &Declaration::name);
        const Declaration* texture = parameter != function.fields.end() ? &*parameter : syntax.find(name);
        const std::string_view type = texture && texture->type ? syntax.resolve(*texture->type).text : "";
        if (type.starts_with("texture_depth_"))
            syntax.text().fail_at(call, fmt("the GL back end can only compare with a {}; to sample \"{}\", "
                                            "declare it as texture_{}<f32>",
                                            type, name, after(type, "depth_")));
    }
}

} // namespace

void check_for_gl(const Syntax& syntax) {
    for (const Declaration& entry : syntax.declarations()) {
        if (!entry.find("vertex") && !entry.find("fragment") && !entry.find("compute")) continue;
        check_depth_samples(syntax, entry);
        for (const Declaration* used : reached_from(syntax, entry)) check_depth_samples(syntax, *used);
    }
}

void check_features(const ShaderText& text, std::span<const Token> tokens) {
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (!is_one_of(tokens[i - 1].text, ": = < ,")) continue;
        if (tokens[i] == "binding_array" && tokens[i + 1] == "<")
            text.fail_at(tokens[i].text, "arrays of textures or samplers aren't supported");
        const bool is_type =
            tokens[i - 1] == ":" || (tokens[i - 1] == "=" && i >= 3 && tokens[i - 3] == "alias");
        if (is_type && is_one_of(tokens[i].text, "texture_external acceleration_structure ray_query"))
            text.fail_at(tokens[i].text, fmt("`{}` isn't supported", tokens[i].text));
    }
}

void check_sizes(const Syntax& syntax) {
    const ShaderText& text = syntax.text();
    const std::vector<Declaration>& all = syntax.declarations();
    std::vector<Dependent> dependents;
    for (const Declaration& each : all) {
        Dependent& dependent =
            dependents.emplace_back(text.line_of(each.name), each.kind == Declaration::Kind::Function);
        for (const Declaration* used : named_by(syntax, each))
            dependent.uses.push_back(static_cast<std::size_t>(used - all.data()));
    }
    check_chains(dependents, text);

    Measurer measurer(syntax);
    for (const Declaration& each : all) {
        const Extent extent = measurer.of(each);
        const bool is_value =
            each.kind == Declaration::Kind::Const ||
            (each.kind == Declaration::Kind::Var && !each.find("binding") && !is_resource(syntax, each));
        if (is_value) check_value(extent, text, text.line_of(each.name));
        check_body(syntax, each, measurer);
    }
}

} // namespace molt::gpu::wgsl
