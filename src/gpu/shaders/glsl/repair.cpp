#include "core/error.h"
#include "gpu/shaders/glsl/passes.h"
#include "gpu/shaders/limits.h"
#include "gpu/shaders/strings.h"

#include <bit>
#include <cmath>
#include <limits>
#include <ranges>
#include <set>

namespace molt::gpu::glsl {
namespace {

// Functions of GLSL.std.450.
constexpr Word split_exponent = 52, normalize = 69, refract = 72, find_lsb = 73, find_unsigned_msb = 75,
               interpolate_first = 76, interpolate_last = 78;

/// naga takes no infinite constant, so `1.0 / 0.0` becomes the largest float. NaN becomes 0.
void make_finite(Word& bits) {
    const auto number = std::bit_cast<float>(bits);
    constexpr float largest = std::numeric_limits<float>::max();
    bits = std::bit_cast<Word>(std::isnan(number) ? 0 : std::clamp(number, -largest, largest));
}

class Repairer {
public:
    Repairer(Spirv& spirv, const ShaderText& text) : spirv_(spirv), text_(text) {}

    void run() {
        find_first_uses();
        for (Instruction& each : spirv_.globals) {
            check_global(each);
            if (each.op == Op::OpConstant && spirv_[each.type].op == Op::OpTypeFloat)
                make_finite(each.operands[0]);
        }
        for (Instruction& each : spirv_.decorations) repair_decoration(each);
        for (auto at = spirv_.functions.begin(); at != spirv_.functions.end(); ++at) {
            if (at->op == Op::OpVariable) check_variable(*at);
            if (at->op == Op::OpSwitch) repair_switch(at);
            repair_operation(at);
            check_supported(*at);
        }
        check_calls();
        add_coordinate_types();
    }

private:
    void find_first_uses() {
        for (const Instruction& each : spirv_.functions)
            if (each.type != 0) first_use_.try_emplace(each.type, each.line);
        // A block is used only through its variable, and each type comes after those that it is made of.
        for (const Instruction& each : spirv_.functions)
            for (const Word pointer : pointers_of(each))
                first_use_.try_emplace(spirv_[pointer].type, each.line);
        for (const Instruction& each : std::views::reverse(spirv_.globals)) {
            if (!first_use_.contains(each.id) || each.operands.empty()) continue;
            const int line = first_use_[each.id];
            if (each.op == Op::OpTypePointer) first_use_.try_emplace(each[1], line);
            if (each.op == Op::OpTypeArray || each.op == Op::OpTypeVector)
                first_use_.try_emplace(each[0], line);
            if (each.op == Op::OpTypeStruct)
                for (const Word member : each.operands) first_use_.try_emplace(member, line);
        }
    }

    /// Types come after those that they are made of, so one pass sizes them all.
    void check_global(const Instruction& each) {
        const int line = first_use_.contains(each.id) ? first_use_[each.id] : 0;
        Extent extent{.numbers = 1};
        switch (each.op) {
        case Op::OpTypeInt:
        case Op::OpTypeFloat:
            if (each[0] != 32)
                text_.fail_at(line, "only numbers of 32 bits are supported: float, int and uint");
            break;
        case Op::OpTypeVector:
        case Op::OpTypeMatrix: extent.numbers = extents_[each[0]].numbers * each[1]; break;
        case Op::OpTypeArray: extent = extents_[each[0]].array(spirv_.constant(each[1]).value_or(1)); break;
        case Op::OpTypeRuntimeArray: extent = extents_[each[0]].array(1); break;
        case Op::OpTypeStruct:
            extent = {};
            for (const Word member : each.operands) extent.add_member(extents_[member]);
            break;
        case Op::OpSpecConstantOp:
        case Op::OpSpecConstantComposite:
            text_.fail_at(line, "a specialisation constant can't be a workgroup's size");
        case Op::OpVariable: check_variable(each); return;
        default: return;
        }
        check_type(extent, text_, line);
        extents_[each.id] = extent;
    }

    void check_variable(const Instruction& variable) {
        if (variable[0] == word(StorageClass::Uniform)) return;
        const Word type = spirv_.pointee(variable).id;
        check_value(extents_[type], text_, std::max(variable.line, first_use_[type]));
    }

    void repair_decoration(Instruction& each) {
        const bool member = each.op == Op::OpMemberDecorate;
        const auto kind = static_cast<Decoration>(each[member ? 2 : 1]);
        // naga takes no buffer that can't be read.
        if (kind == Decoration::NonReadable && (member || spirv_[each[0]][0] == word(StorageClass::Uniform)))
            each.op = Op::OpNop;
        // Nor std140's wide columns in a matrix of two rows.
        if (kind == Decoration::MatrixStride) {
            const Instruction* type = &spirv_[spirv_[each[0]][each[1]]];
            while (type->op != Op::OpTypeVector) type = &spirv_[(*type)[0]];
            if ((*type)[1] == 2) each.operands[3] = 8;
        }
    }

    void repair_operation(Spirv::Code::iterator at) {
        Instruction& each = *at;
        switch (each.op) {
        case Op::OpUndef: // from a function that may end without a return
            each.op = Op::OpNop;
            spirv_.add_global({Op::OpConstantNull, each.type, each.id});
            break;
        case Op::OpSMod: spell_out_remainder(at); break;
        case Op::OpSNegate: // which it takes only for signed numbers
            each.op = Op::OpISub;
            each.operands = {zero(each.type), each[0]};
            break;
        case Op::OpBitCount: cast_result(at, spirv_[each[0]].type); break;
        case Op::OpExtInst:
            if (each[1] == find_lsb || each[1] == find_unsigned_msb)
                cast_result(at, spirv_[each[2]].type);
            else if (each[1] >= normalize && each[1] <= refract && spirv_[each.type].op == Op::OpTypeFloat)
                widen(at);
            break;
        default: break;
        }
    }

    Word zero(Word type) { return spirv_.add_global({Op::OpConstantNull, type}); }

    /// naga would work it out in floats, and OpenGL's own `%` is undefined for negative numbers.
    void spell_out_remainder(Spirv::Code::iterator at) {
        const Word left = (*at)[0], right = (*at)[1];
        const Word quotient = spirv_.insert(spirv_.functions, at, {Op::OpSDiv, at->type, 0, {left, right}});
        at->operands = {left,
                        spirv_.insert(spirv_.functions, at, {Op::OpIMul, at->type, 0, {quotient, right}})};
        at->op = Op::OpISub;
    }

    /// naga normalises, reflects and refracts only vectors.
    void widen(Spirv::Code::iterator at) {
        const Word vector = spirv_.add_global({Op::OpTypeVector, 0, 0, {at->type, 2}});
        std::vector<Word> operands = at->operands;
        for (std::size_t i = 2; i < operands.size() - (operands[1] == refract ? 1 : 0); ++i)
            operands[i] = spirv_.insert(spirv_.functions, at,
                                        {Op::OpCompositeConstruct, vector, 0, {operands[i], zero(at->type)}});
        at->operands = {spirv_.insert(spirv_.functions, at, {Op::OpExtInst, vector, 0, operands}), 0};
        at->op = Op::OpCompositeExtract;
    }

    /// GLSL's result is signed, where naga's has the operand's type.
    void cast_result(Spirv::Code::iterator at, Word real_type) {
        if (real_type == at->type) return;
        const Word real = spirv_.insert(spirv_.functions, at, {at->op, real_type, 0, at->operands, at->line});
        at->op = Op::OpBitcast;
        at->operands = {real};
    }

    /// naga takes `default` to be last, and a case that shares its code to be empty.
    void repair_switch(Spirv::Code::iterator at) {
        const Word merge = (*std::prev(at))[0], fallback = (*at)[1];
        std::vector<Word> kept{(*at)[0], fallback};
        std::set<Word> cases;
        for (std::size_t i = 2; i + 1 < at->operands.size(); i += 2) {
            if ((*at)[i + 1] == fallback) continue;
            kept.insert(kept.end(), {(*at)[i], (*at)[i + 1]});
            cases.insert((*at)[i + 1]);
        }
        at->operands = std::move(kept);
        bool in_default = false, falls_in = false, falls_on = false;
        for (auto each = at; each->op != Op::OpFunctionEnd && each->id != merge; ++each) {
            const bool falls_out = in_default && each->op == Op::OpBranch && cases.contains((*each)[0]);
            if (falls_out || (falls_in && cases.contains(each->id)))
                text_.fail_at(at->line, "`default` must be last in a switch that falls into or out of it");
            falls_in |= each->op == Op::OpBranch && (*each)[0] == fallback && fallback != merge;
            falls_on |= each->op == Op::OpBranch && cases.contains((*each)[0]);
            if (each->id == fallback || cases.contains(each->id)) in_default = each->id == fallback;
        }
        if (falls_in || falls_on) separate_labels(at);
    }

    /// Mesa 22 loses the device if a case with several labels falls through. So each label but the last gets
    /// a block that falls into the next. It stores something, since naga would join empty ones again.
    void separate_labels(Spirv::Code::iterator at) {
        const Word type = spirv_[(*at)[0]].type;
        Word scratch = 0;
        auto block = at;
        for (std::size_t i = 3; i + 2 < at->operands.size(); i += 2) {
            const Word shared = (*at)[i];
            if ((*at)[i + 2] != shared) continue;
            if (scratch == 0)
                scratch = spirv_.add_global({Op::OpVariable,
                                             spirv_.add_pointer(StorageClass::Private, type),
                                             0,
                                             {word(StorageClass::Private)}});
            // glslang lists the labels in the order of their blocks.
            const auto start = std::ranges::find(block, spirv_.functions.end(), shared, &Instruction::id);
            const Word label = at->operands[i] = spirv_.insert(spirv_.functions, start, {Op::OpLabel});
            for (; block != start; ++block)
                if (block->op == Op::OpBranch && (*block)[0] == shared) block->operands[0] = label;
            block = std::prev(start);
            spirv_.insert(spirv_.functions, start, {Op::OpStore, 0, 0, {scratch, (*at)[0]}});
            spirv_.insert(spirv_.functions, start, {Op::OpBranch, 0, 0, {shared}});
        }
    }

    void check_supported(const Instruction& each) const {
        const auto refuse = [&](std::string_view what) {
            text_.fail_at(each.line, fmt("WebGPU doesn't support {}", what));
        };
        switch (each.op) {
        case Op::OpIAddCarry:
        case Op::OpISubBorrow:
        case Op::OpUMulExtended:
        case Op::OpSMulExtended: refuse("arithmetic with a carry"); break;
        case Op::OpAtomicCompareExchange: refuse("atomicCompSwap in GLSL"); break;
        case Op::OpImageQueryLod: refuse("textureQueryLod"); break;
        case Op::OpImageTexelPointer: refuse("atomic operations on images"); break;
        case Op::OpExtInst:
            if (each[1] == split_exponent) refuse("frexp in GLSL");
            if (each[1] >= interpolate_first && each[1] <= interpolate_last)
                refuse("interpolateAt functions");
            break;
        default: break;
        }
        if (is_atomic(each.op) && points_into_vector(spirv_[each[0]]))
            refuse("atomic operations on part of a vector");
        for (const Word pointer : pointers_of(each)) {
            const std::string name =
                spirv_.decoration(pointer, Decoration::BuiltIn) ? spirv_.name(pointer) : "";
            if (!name.empty() && !is_one_of(name, supported_builtins)) refuse(name);
        }
    }

    /// To take the layer off a texture's coordinates, naga looks for a shorter vector's type.
    void add_coordinate_types() {
        for (const Word is_signed : {0, 1}) {
            const Word scalar = spirv_.add_global({Op::OpTypeInt, 0, 0, {32, is_signed}});
            for (const Word size : {2, 3}) spirv_.add_global({Op::OpTypeVector, 0, 0, {scalar, size}});
        }
    }

    [[nodiscard]] bool points_into_vector(const Instruction& pointer) const {
        if (pointer.op != Op::OpAccessChain) return false;
        const Instruction* type = &spirv_.pointee(spirv_[pointer[0]]);
        for (std::size_t i = 1; i + 1 < pointer.operands.size(); ++i)
            type =
                &spirv_[(*type)[type->op == Op::OpTypeStruct ? spirv_.constant(pointer[i]).value_or(0) : 0]];
        return type->op == Op::OpTypeVector;
    }

    void check_calls() const {
        std::vector<Dependent> functions;
        std::unordered_map<Word, std::size_t> index_of;
        for (const Instruction& each : spirv_.functions)
            if (each.op == Op::OpFunction) index_of.emplace(each.id, index_of.size());
        for (const Instruction& each : spirv_.functions) {
            if (each.op == Op::OpFunction) functions.push_back({each.line});
            if (each.op == Op::OpFunctionCall) functions.back().uses.push_back(index_of.at(each[0]));
        }
        check_chains(functions, text_);
    }

    static constexpr std::string_view supported_builtins =
        "gl_VertexID gl_InstanceID gl_VertexIndex gl_InstanceIndex gl_FragCoord gl_FragDepth gl_FrontFacing "
        "gl_SampleID gl_GlobalInvocationID gl_LocalInvocationID gl_LocalInvocationIndex gl_WorkGroupID "
        "gl_NumWorkGroups";

    Spirv& spirv_;
    const ShaderText& text_;
    std::unordered_map<Word, Extent> extents_;
    std::unordered_map<Word, int> first_use_; ///< The line where a type is first a result's.
};

} // namespace

void repair(Spirv& spirv, const ShaderText& text) {
    Repairer(spirv, text).run();
}

} // namespace molt::gpu::glsl
