#include "core/error.h"
#include "gpu/shaders/glsl/dialect.h"
#include "gpu/shaders/glsl/passes.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/tokens.h"

#include <array>
#include <set>

namespace molt::gpu::glsl {
namespace {

constexpr std::size_t max_leaves = 64;
constexpr std::array kept_decorations{Decoration::Flat,   Decoration::NoPerspective, Decoration::Centroid,
                                      Decoration::Sample, Decoration::Invariant,     Decoration::Index};

/// A scalar or vector that is, or is part of, one of the user's variables.
struct Leaf {
    Word variable = 0, type = 0;
    std::string name;
    std::vector<Word> path;
    std::optional<Word> location;
    std::map<Decoration, Word> decorations;
    bool used = false;
};

/// naga takes no matrix, array or block as a varying. So the user's variables become private, and the entry
/// point copies them from and to new ones.
class Connector {
public:
    Connector(Spirv& spirv, const ShaderText& text) : spirv_(spirv), text_(text) {
        for (const Instruction& each : spirv.functions)
            for (const Word pointer : pointers_of(each)) used_.insert(pointer);
        const std::vector<Token> tokens = tokenize(text.text());
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (tokens[i] == "(" || (i > 0 && tokens[i] == "{" && tokens[i - 1] == ")"))
                i = closing(tokens, i);
            declared_.try_emplace(users_name(tokens[i].text), tokens[i].text);
        }
    }

    /// A variable that is never used holds its location, but is left out unless `all` is set.
    std::vector<Varying> connect(StorageClass storage, const Partner& partner, bool all) {
        std::vector<Leaf> leaves;
        for (const Word variable : variables(storage)) {
            Leaf root{variable, spirv_.pointee(spirv_[variable]).id, spirv_.name(variable)};
            root.used = used_.contains(variable);
            std::optional<Word> next;
            gather(root, variable, Spirv::whole, next, leaves);
            make_private(variable);
        }
        place(leaves, partner);
        std::vector<Varying> varyings;
        for (const Leaf& leaf : leaves) {
            if (!leaf.location || !(all || leaf.used)) continue;
            copy(leaf, storage, declare(leaf, storage));
            const Instruction& type = spirv_[leaf.type];
            const bool vector = type.op == Op::OpTypeVector;
            const Instruction& scalar = vector ? spirv_[type[0]] : type;
            const Scalar kind = scalar.op == Op::OpTypeFloat ? Scalar::F32
                                : scalar[1]                  ? Scalar::I32
                                                             : Scalar::U32;
            varyings.push_back({leaf.name, *leaf.location, kind, vector ? type[1] : 1});
        }
        std::ranges::stable_sort(varyings, {}, &Varying::location);
        return varyings;
    }

private:
    /// Where a name is first written outside any function.
    [[nodiscard]] std::string_view place_of(const std::string& name) const {
        const auto found = declared_.find(std::string(before(name, ".")));
        return found == declared_.end() ? std::string_view(text_.text()) : found->second;
    }

    /// The user's, in the source's order; glslang has them in the order of their first use.
    [[nodiscard]] std::vector<Word> variables(StorageClass storage) const {
        std::vector<Word> found;
        for (const Instruction& each : spirv_.globals)
            if (each.op == Op::OpVariable && each[0] == word(storage) &&
                !spirv_.decoration(each.id, Decoration::BuiltIn) &&
                !spirv_.decoration(spirv_.pointee(each).id, Decoration::BuiltIn, 0))
                found.push_back(each.id);
        std::ranges::stable_sort(found, {}, [&](Word id) {
            const std::string name = spirv_.name(id);
            return place_of(name.empty() ? spirv_.name(spirv_.pointee(spirv_[id]).id) : name).data();
        });
        return found;
    }

    /// `owner` and `member` say whose decorations apply. `next` counts on from a location that was stated.
    void gather(Leaf leaf, Word owner, Word member, std::optional<Word>& next,
                std::vector<Leaf>& leaves) const {
        if (leaves.size() > max_leaves) text_.fail_at(place_of(leaf.name), "too many inputs or outputs");
        if (const auto stated = spirv_.decoration(owner, Decoration::Location, member)) next = stated;
        for (const Decoration kind : kept_decorations)
            if (const auto value = spirv_.decoration(owner, kind, member)) leaf.decorations[kind] = *value;
        const Instruction& type = spirv_[leaf.type];
        const bool structure = type.op == Op::OpTypeStruct;
        if (!structure && type.op != Op::OpTypeMatrix && type.op != Op::OpTypeArray) {
            if (next) leaf.location = (*next)++;
            leaves.push_back(std::move(leaf));
            return;
        }
        Word count = structure ? static_cast<Word>(type.operands.size()) : type[1];
        if (type.op == Op::OpTypeArray) count = spirv_.constant(count).value_or(1);
        for (Word i = 0; i < count; ++i) {
            Leaf part = leaf;
            part.type = type[structure ? i : 0];
            part.path.push_back(i);
            if (structure) {
                const bool block = spirv_.decoration(type.id, Decoration::Block).has_value();
                part.name = (block ? "" : leaf.name + ".") + spirv_.name(type.id, i);
            }
            gather(std::move(part), type.id, i, next, leaves);
        }
    }

    void place(std::vector<Leaf>& leaves, const Partner& partner) const {
        std::set<Word> taken;
        std::map<std::string, int> seen;
        for (Leaf& leaf : leaves) {
            int earlier = seen[leaf.name]++;
            for (const Varying& other : partner.varyings)
                if (!leaf.location && other.name == leaf.name && earlier-- == 0)
                    leaf.location = other.location;
            if (!leaf.location) continue;
            const Word location = leaf.location.value_or(0);
            if (!taken.insert(location).second && !leaf.decorations.contains(Decoration::Index))
                text_.fail_at(place_of(leaf.name), fmt("'{}': location {} is taken", leaf.name, location));
        }
        Word free = 0;
        for (Leaf& leaf : leaves) {
            if (leaf.location) continue;
            if (partner.by_name_only && leaf.used)
                text_.fail_at(place_of(leaf.name),
                              fmt("'{}': the vertex shader has no such output", leaf.name));
            while (taken.contains(free)) ++free;
            leaf.location = free++;
        }
    }

    void make_private(Word id) {
        for (Instruction& each : spirv_.functions)
            if (each.op == Op::OpAccessChain && spirv_.root(each.id) == &spirv_[id])
                each.type = spirv_.add_pointer(StorageClass::Private, spirv_.pointee(each).id);
        const Word pointer = spirv_.add_pointer(StorageClass::Private, spirv_.pointee(spirv_[id]).id);
        spirv_[id].op = Op::OpNop; // it has to come after its new type
        spirv_.add_global({Op::OpVariable, pointer, id, {word(StorageClass::Private)}});
        spirv_.undecorate(id, Decoration::Location);
        for (const Decoration kind : kept_decorations) spirv_.undecorate(id, kind);
        // After the stage, the function and the two words of "main".
        std::vector<Word>& interface = spirv_.entry_point().operands;
        interface.erase(std::remove(interface.begin() + 4, interface.end(), id), interface.end());
    }

    Word declare(const Leaf& leaf, StorageClass storage) {
        const Word pointer = spirv_.add_pointer(storage, leaf.type);
        const Word id = spirv_.add_global({Op::OpVariable, pointer, 0, {word(storage)}});
        spirv_.decorate(id, Decoration::Location, {leaf.location.value_or(0)});
        for (const auto& [kind, value] : leaf.decorations)
            spirv_.decorate(id, kind, kind == Decoration::Index ? std::vector{value} : std::vector<Word>{});
        spirv_.entry_point().operands.push_back(id);
        return id;
    }

    /// An input is copied at the entry point's start, and an output at each of its returns.
    void copy(const Leaf& leaf, StorageClass storage, Word outside) {
        std::vector<Word> chain{leaf.variable};
        for (const Word index : leaf.path) chain.push_back(spirv_.add_index(index));
        const Word pointer = spirv_.add_pointer(StorageClass::Private, leaf.type);
        const bool input = storage == StorageClass::Input;
        Spirv::Code& code = spirv_.functions;
        auto at = std::ranges::find(code, spirv_.entry_point()[1], &Instruction::id);
        for (std::advance(at, 2); at->op != Op::OpFunctionEnd; ++at) {
            if (input ? at->op == Op::OpVariable : at->op != Op::OpReturn) continue;
            const Word inside = leaf.path.empty()
                                    ? leaf.variable
                                    : spirv_.insert(code, at, {Op::OpAccessChain, pointer, 0, chain});
            const Word value =
                spirv_.insert(code, at, {Op::OpLoad, leaf.type, 0, {input ? outside : inside}});
            spirv_.insert(code, at, {Op::OpStore, 0, 0, {input ? inside : outside, value}});
            if (input) return;
        }
    }

    Spirv& spirv_;
    const ShaderText& text_;
    std::set<Word> used_;
    std::map<std::string, std::string_view> declared_;
};

} // namespace

void connect_varyings(Spirv& spirv, const ShaderText& text, const Partner& partner, EntryPoint& entry) {
    Connector connector(spirv, text);
    const bool vertex = entry.stage == Stage::Vertex;
    entry.inputs = connector.connect(StorageClass::Input, vertex ? Partner{} : partner, vertex);
    entry.outputs = connector.connect(StorageClass::Output, vertex ? partner : Partner{}, vertex);
}

} // namespace molt::gpu::glsl
