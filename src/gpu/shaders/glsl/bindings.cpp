#include "core/error.h"
#include "gpu/shaders/glsl/dialect.h"
#include "gpu/shaders/glsl/module.h"
#include "gpu/shaders/glsl/passes.h"
#include "gpu/shaders/glsl/types.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/tokens.h"

namespace molt::gpu::glsl {
namespace {

bool is_resource(const Instruction& variable) {
    return variable.op == Op::OpVariable &&
           (variable[0] == word(StorageClass::Uniform) || variable[0] == word(StorageClass::UniformConstant));
}

void set_optional(DataType& type, bool optional) {
    for (Member& member : type.members) {
        member.optional = optional;
        set_optional(member.type, optional);
    }
}

/// Marks the members that an access chain passes through, and all within where it ends.
void mark_read(const Spirv& spirv, std::span<const Word> indices, DataType& type) {
    if (indices.empty() || type.members.empty()) {
        set_optional(type, false);
        return;
    }
    const bool structure = type.kind == DataType::Kind::Struct;
    Member& member = type.members.at(structure ? spirv.constant(indices[0]).value_or(0) : 0);
    member.optional = false;
    mark_read(spirv, indices.subspan(1), member.type);
}

class Reader {
public:
    Reader(Spirv& spirv, const ShaderText& text, bool read_only)
        : spirv_(spirv), text_(text), read_only_(read_only) {
        for (const Instruction& each : spirv.functions)
            for (const Word pointer : pointers_of(each)) uses_.emplace(pointer, &each);
    }

    [[nodiscard]] bool is_used(Word variable) const { return uses_.contains(variable); }

    Binding read(const Instruction& variable) {
        const Instruction& type = spirv_.pointee(variable);
        Binding binding{.name = spirv_.name(variable.id)};
        if (type.op == Op::OpTypeStruct && variable[0] == word(StorageClass::Uniform)) {
            read_buffer(variable.id, type, binding);
        } else if (type.op == Op::OpTypeImage) {
            read_texture(variable.id, type, binding);
        } else if (type.op == Op::OpTypeSampler) {
            binding.kind = Binding::Kind::Sampler;
        } else {
            text_.fail_at(line_of(variable.id), "arrays of samplers, textures or blocks aren't supported");
        }
        if (const std::size_t dot = binding.name.rfind('.'); dot != std::string::npos)
            binding.alias = binding.name.substr(dot + 1);
        return binding;
    }

private:
    /// Where it, or else its block, is first named.
    [[nodiscard]] int line_of(Word variable) const {
        const std::string name = spirv_.name(variable),
                          block = spirv_.name(spirv_.pointee(spirv_[variable]).id);
        for (const Token& token : tokenize(text_.text()))
            if (token == block ||
                (name.starts_with(token.text) &&
                 (token == name || is_one_of(name.substr(token.text.size()), "_image _sampler"))))
                return token.kind == Token::Kind::End ? 0 : text_.line_of(token.text);
        return 0;
    }

    void read_buffer(Word variable, const Instruction& block, Binding& binding) {
        const bool storage = spirv_.decoration(block.id, Decoration::BufferBlock).has_value();
        binding.kind = storage ? Binding::Kind::Storage : Binding::Kind::Uniform;
        binding.type = layout(spirv_, block, text_, line_of(variable));
        if (storage) {
            if (read_only_) spirv_.decorate(variable, Decoration::NonWritable);
            const bool fixed = spirv_.decoration(variable, Decoration::NonWritable).has_value();
            binding.access = fixed ? Access::Read : Access::ReadWrite;
        } else {
            binding.type.size = (binding.type.size + 15) / 16 * 16;
            set_optional(binding.type, true);
            for (auto [use, end] = uses_.equal_range(variable); use != end; ++use) {
                const std::span<const Word> operands = use->second->operands;
                const bool part = use->second->op == Op::OpAccessChain;
                mark_read(spirv_, part ? operands.subspan(1) : operands.first(0), binding.type);
            }
        }
        if (spirv_.name(block.id) == molt_glsl_plain_block) return;
        binding.alias = spirv_.name(block.id);
        if (!binding.name.empty()) return;
        binding.name = binding.alias;
        // `buffer Cells { float cells[]; };` is known in the shader as the array alone.
        if (storage && binding.type.members.size() == 1 && binding.type.members[0].offset == 0) {
            Member only = std::move(binding.type.members[0]);
            binding.name = only.name;
            binding.type = std::move(only.type);
        }
    }

    void read_texture(Word variable, const Instruction& image, Binding& binding) const {
        const auto dimension = static_cast<spv::Dim>(image[1]);
        const bool depth = image[2] == 1, arrayed = image[3] != 0, storage = image[5] == 2;
        if (dimension == spv::Dim::Dim2D)
            binding.dimension = arrayed ? Dimension::Array : Dimension::Flat;
        else if (dimension == spv::Dim::Cube)
            binding.dimension = arrayed ? Dimension::CubeArray : Dimension::Cube;
        else if (dimension == spv::Dim::Dim3D || (dimension == spv::Dim::Dim1D && !arrayed && !depth))
            binding.dimension = dimension == spv::Dim::Dim3D ? Dimension::Volume : Dimension::Line;
        else
            text_.fail_at(line_of(variable), "WebGPU has no such kind of texture");
        binding.kind = storage ? Binding::Kind::StorageTexture : Binding::Kind::Texture;
        binding.multisampled = image[4] != 0;
        const Instruction& texel = spirv_[image[0]];
        if (texel.op == Op::OpTypeInt) binding.texel = texel[1] != 0 ? Texel::Sint : Texel::Uint;
        if (depth) binding.texel = Texel::Depth;
        if (!storage) return;
        binding.storage_format = format_name(static_cast<spv::ImageFormat>(image[6]));
        if (binding.storage_format.empty())
            text_.fail_at(line_of(variable), fmt("'{}' needs a format that WebGPU can store to, such as "
                                                 "layout(rgba8), layout(rgba16f) or layout(r32f)",
                                                 binding.name));
        binding.access = Access::ReadWrite;
        if (spirv_.decoration(variable, Decoration::NonWritable)) binding.access = Access::Read;
        if (spirv_.decoration(variable, Decoration::NonReadable)) binding.access = Access::Write;
    }

    Spirv& spirv_;
    const ShaderText& text_;
    bool read_only_;
    std::multimap<Word, const Instruction*> uses_;
};

/// SPIRV-Tools splits `sampler2D x` into "x_image" and "x_sampler".
void name_pairs(std::vector<Binding>& bindings) {
    constexpr std::string_view suffix = "_image";
    for (Binding& texture : bindings) {
        if (texture.kind != Binding::Kind::Texture || !texture.name.ends_with(suffix)) continue;
        const std::string name = texture.name.substr(0, texture.name.size() - suffix.size());
        const auto sampler = std::ranges::find(bindings, name + "_sampler", &Binding::name);
        if (sampler == bindings.end()) continue;
        texture.name = name;
        if (!texture.alias.empty()) texture.alias.resize(texture.alias.size() - suffix.size());
        sampler->comparison = texture.texel == Texel::Depth;
    }
}

/// For a texture and a sampler that the user declared apart, only their use says that they compare depths.
void mark_comparisons(const Spirv& spirv, const std::map<Word, std::size_t>& index_of,
                      std::vector<Binding>& bindings) {
    for (const Instruction& each : spirv.functions) {
        if (!compares_depth(each.op) || spirv[each[0]].op != Op::OpSampledImage) continue;
        for (const Word handle : spirv[each[0]].operands) {
            if (spirv[handle].op != Op::OpLoad || !index_of.contains(spirv[handle][0])) continue;
            Binding& binding = bindings[index_of.at(spirv[handle][0])];
            if (binding.kind == Binding::Kind::Sampler)
                binding.comparison = true;
            else
                binding.texel = Texel::Depth;
        }
    }
}

void initialise(Binding& plain, const Initialisers& initialisers) {
    for (Member& member : plain.type.members) {
        const auto found = initialisers.find(member.name);
        if (found == initialisers.end()) continue;
        member.optional = true;
        set_optional(member.type, true);
        plain.initial.resize(plain.type.size);
        std::span<const Word> numbers = found->second;
        write_numbers(numbers, member.type, std::span(plain.initial).subspan(member.offset));
    }
}

/// False if it isn't a constant.
bool add_numbers(const Spirv& spirv, const Instruction& value, std::vector<Word>& numbers) {
    if (value.op == Op::OpConstantComposite)
        return std::ranges::all_of(value.operands,
                                   [&](Word id) { return add_numbers(spirv, spirv[id], numbers); });
    numbers.push_back(value.op == Op::OpConstant ? value[0] : value.op == Op::OpConstantTrue);
    return value.op == Op::OpConstant || value.op == Op::OpConstantTrue || value.op == Op::OpConstantFalse;
}

/// Finds the words that hold each binding's numbers.
std::vector<BindingSite> find_sites(std::span<const Word> words, std::size_t count,
                                    const std::map<Word, std::size_t>& index_of) {
    std::vector<BindingSite> sites(count);
    for (std::size_t at = 5; at < words.size(); at += words[at] >> spv::WordCountShift) {
        if ((words[at] & spv::OpCodeMask) != word(Op::OpDecorate) || !index_of.contains(words[at + 1]))
            continue;
        BindingSite& site = sites[index_of.at(words[at + 1])];
        if (words[at + 2] == word(Decoration::DescriptorSet)) site.group = {at + 3, 1};
        if (words[at + 2] == word(Decoration::Binding)) site.index = {at + 3, 1};
    }
    return sites;
}

} // namespace

void add_initialisers(const Spirv& spirv, const ShaderText& text, Initialisers& initialisers) {
    for (const Instruction& each : spirv.functions) {
        if (each.op != Op::OpStore || !spirv.name(each[0]).starts_with(initial_prefix)) continue;
        const std::string name = spirv.name(each[0]).substr(initial_prefix.size());
        std::vector<Word> numbers;
        if (!add_numbers(spirv, spirv[each[1]], numbers))
            text.fail_at(each.line, fmt("'{}': a uniform's initialiser must be constant", name));
        if (initialisers.try_emplace(name, numbers).first->second != numbers)
            text.fail_at(each.line, fmt("'{}' has another initialiser in the vertex shader", name));
    }
}

bool writes_buffers(const Spirv& spirv) {
    return std::ranges::any_of(spirv.functions, [&](const Instruction& each) {
        const bool writes = each.op == Op::OpStore || is_atomic(each.op);
        const Instruction* variable = writes ? spirv.root(each[0]) : nullptr;
        return variable && is_resource(*variable);
    });
}

void finish(Spirv& spirv, const ShaderText& text, const Initialisers& initialisers, bool read_only,
            Unit& unit) {
    Reader reader(spirv, text, read_only);
    EntryPoint& entry = unit.entry_points.front();
    std::map<Word, std::size_t> index_of;
    for (const Instruction& each : spirv.globals) {
        if (const auto id = spirv.decoration(each.id, Decoration::SpecId))
            unit.overrides.push_back(
                {.name = spirv.name(each.id), .key = std::to_string(*id), .has_default = true});
        entry.writes_depth |= spirv.decoration(each.id, Decoration::BuiltIn) == word(spv::BuiltIn::FragDepth);
        if (!is_resource(each)) continue;
        const std::size_t index = index_of[each.id] = unit.bindings.size();
        Binding& binding = unit.bindings.emplace_back(reader.read(each));
        binding.index = static_cast<Word>(index);
        spirv.decorate(each.id, Decoration::DescriptorSet, {0});
        spirv.decorate(each.id, Decoration::Binding, {binding.index});
        if (binding.name.empty()) initialise(binding, initialisers);
        if (reader.is_used(each.id)) entry.bindings.push_back(index);
    }
    name_pairs(unit.bindings);
    mark_comparisons(spirv, index_of, unit.bindings);
    unit.module.spirv = spirv.words();
    unit.sites = find_sites(unit.module.spirv, unit.bindings.size(), index_of);
}

} // namespace molt::gpu::glsl
