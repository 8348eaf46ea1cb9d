#include "gpu/shaders/wgsl/reader.h"

#include "core/error.h"
#include "gpu/device.h"
#include "gpu/shaders/limits.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/validate.h"
#include "gpu/shaders/wgsl/checks.h"
#include "gpu/shaders/wgsl/spelling.h"
#include "gpu/shaders/wgsl/types.h"
#include "gpu/shaders/wgsl/uses.h"

namespace molt::gpu::wgsl {
namespace {

std::string_view template_word(const std::vector<Expression>& templates, std::size_t index) {
    return index < templates.size() ? templates[index].text : "";
}

Access access_named(std::string_view word) {
    if (word == "write") return Access::Write;
    return word == "read_write" || word == "atomic" ? Access::ReadWrite : Access::Read;
}

Dimension dimension_of(std::string_view texture) {
    if (texture.ends_with("cube_array")) return Dimension::CubeArray;
    if (texture.ends_with("array")) return Dimension::Array;
    if (texture.ends_with("cube")) return Dimension::Cube;
    if (texture.ends_with("3d")) return Dimension::Volume;
    return texture.ends_with("1d") ? Dimension::Line : Dimension::Flat;
}

class Reader {
public:
    explicit Reader(const Syntax& syntax)
        : syntax_(syntax), text_(syntax.text()), constants_(syntax), types_(syntax, constants_) {}

    Unit read() {
        unit_.name = text_.name();
        unit_.module.wgsl = text_.text();
        for (const Declaration& each : syntax_.declarations()) {
            if (each.kind == Declaration::Kind::Var) add_binding(each);
            if (each.kind == Declaration::Kind::Override) add_override(each);
        }
        for (const Declaration& each : syntax_.declarations()) {
            if (each.find("vertex")) add_entry_point(each, Stage::Vertex);
            if (each.find("fragment")) add_entry_point(each, Stage::Fragment);
            if (each.find("compute")) add_entry_point(each, Stage::Compute);
        }
        return std::move(unit_);
    }

private:
    void add_override(const Declaration& constant) {
        const auto id = constants_.attribute(constant, "id");
        unit_.overrides.push_back({.name = std::string(constant.name),
                                   .key = id ? std::to_string(*id) : std::string(constant.name),
                                   .has_default = constant.value.has_value()});
    }

    void add_binding(const Declaration& variable) {
        const auto group = constants_.attribute(variable, "group");
        const auto index = constants_.attribute(variable, "binding");
        if (!group || !index || !variable.type) return;
        Binding binding{.name = std::string(variable.name), .group = *group, .index = *index};
        const std::string_view space = template_word(variable.templates, 0);
        if (space == "uniform" || space == "storage") {
            binding.kind = space == "uniform" ? Binding::Kind::Uniform : Binding::Kind::Storage;
            binding.access = access_named(template_word(variable.templates, 1));
            binding.type = types_.layout(*variable.type);
        } else {
            describe_handle(syntax_.resolve(*variable.type), binding);
        }
        const auto span = [&](std::string_view attribute) {
            const std::string_view inside = variable.find(attribute)->inside;
            return BindingSite::Span{static_cast<std::size_t>(inside.data() - text_.text().data()),
                                     inside.size()};
        };
        binding_of_[&variable] = unit_.bindings.size();
        unit_.bindings.push_back(std::move(binding));
        unit_.sites.push_back({span("group"), span("binding")});
    }

    void describe_handle(const Expression& type, Binding& binding) const {
        const std::string_view name = type.text;
        if (name == "sampler" || name == "sampler_comparison") {
            binding.kind = Binding::Kind::Sampler;
            binding.comparison = name != "sampler";
            return;
        }
        if (!name.starts_with("texture_") || name == "texture_external")
            text_.fail_at(name, fmt("can't bind a `{}`; use a buffer, a texture or a sampler", name));
        binding.dimension = dimension_of(name);
        binding.multisampled = contains(name, "multisampled");
        if (name.starts_with("texture_storage")) {
            const std::string_view format = template_word(type.templates, 0);
            binding.kind = Binding::Kind::StorageTexture;
            binding.storage_format = format;
            binding.access = access_named(template_word(type.templates, 1));
            if (format.ends_with("int")) binding.texel = format.ends_with("uint") ? Texel::Uint : Texel::Sint;
            return;
        }
        binding.kind = Binding::Kind::Texture;
        const std::string_view scalar = type.templates.empty() ? "" : syntax_.resolve(type.templates[0]).text;
        if (name.starts_with("texture_depth")) binding.texel = Texel::Depth;
        if (scalar == "i32") binding.texel = Texel::Sint;
        if (scalar == "u32") binding.texel = Texel::Uint;
    }

    void add_entry_point(const Declaration& function, Stage stage) {
        EntryPoint entry{.name = std::string(function.name),
                         .stage = stage,
                         .symbol = std::string(function.name),
                         .where = text_.where(text_.line_of(function.name))};
        entry.inputs = varyings(function.fields, entry);
        entry.outputs = varyings(function.results, entry);
        for (const Declaration* used : reached_from(syntax_, function))
            if (const auto found = binding_of_.find(used); found != binding_of_.end())
                entry.bindings.push_back(found->second);
        unit_.entry_points.push_back(std::move(entry));
    }

    std::vector<Varying> varyings(const std::vector<Declaration>& fields, EntryPoint& entry) {
        std::vector<Varying> all;
        const auto add = [&](const Declaration& field) {
            if (const Attribute* builtin = field.find("builtin"))
                entry.writes_depth |= template_word(builtin->arguments, 0) == "frag_depth";
            if (const auto location = constants_.attribute(field, "location")) {
                const DataType type = types_.layout(field.declared_type());
                all.push_back({std::string(field.name), *location, type.scalar, type.rows});
            }
        };
        for (const Declaration& field : fields) {
            if (const Declaration* structure = syntax_.find_struct(field.declared_type()))
                std::ranges::for_each(structure->fields, add);
            else
                add(field);
        }
        std::ranges::stable_sort(all, {}, &Varying::location);
        return all;
    }

    const Syntax& syntax_;
    const ShaderText& text_;
    Constants constants_;
    Types types_;
    Unit unit_;
    std::unordered_map<const Declaration*, std::size_t> binding_of_;
};

/// Where naga names a function but no line, the function's line will do.
[[noreturn]] void report(const Refusal& refusal, const ShaderText& text, std::span<const Token> tokens) {
    for (std::size_t i = 1; refusal.line == 0 && i < tokens.size(); ++i)
        if (tokens[i - 1] == "fn" && tokens[i] == refusal.function)
            text.fail_at(tokens[i].text, refusal.what);
    text.fail_at(refusal.line, refusal.what);
}

} // namespace

Unit compile(Device& device, const ShaderText& text) {
    const std::vector<Token> tokens = tokenize(text.text());
    check_nesting(text, tokens);
    check_features(text, tokens);
    const auto ask_naga = [&] {
        if (const auto refusal = validate(device, {.wgsl = text.text()})) report(*refusal, text, tokens);
    };
    const Syntax syntax = [&] {
        try {
            return Syntax(text, tokens);
        } catch (const Error&) {
            ask_naga(); // whose message is the better one
            throw;
        }
    }();
    check_sizes(syntax);
    if (const auto folded = with_constants_folded(syntax, tokens)) return compile(device, *folded);
    if (const auto numbered = with_bindings_numbered(syntax, tokens)) return compile(device, *numbered);
    ask_naga();
    if (device.adapter().info.backend == Backend::Gl) check_for_gl(syntax);
    return Reader(syntax).read();
}

Unit read(const ShaderText& text) {
    const std::vector<Token> tokens = tokenize(text.text());
    check_nesting(text, tokens);
    return Reader(Syntax(text, tokens)).read();
}

} // namespace molt::gpu::wgsl
