#define SPV_ENABLE_UTILITY_CODE
#include "gpu/shaders/glsl/spirv.h"

#include "gpu/shaders/glsl/dialect.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace molt::gpu::glsl {
namespace {

constexpr std::size_t preamble_words = 5, bound_word = 3;

Instruction decode(std::span<const Word> words) {
    Instruction instruction{static_cast<Op>(words[0] & spv::OpCodeMask)};
    bool has_id = false, has_type = false;
    spv::HasResultAndType(instruction.op, &has_id, &has_type);
    std::size_t at = 1;
    if (has_type) instruction.type = words[at++];
    if (has_id) instruction.id = words[at++];
    instruction.operands.assign(words.begin() + static_cast<std::ptrdiff_t>(at), words.end());
    return instruction;
}

std::string string_at(const Instruction& instruction, std::size_t operand) {
    return users_name(reinterpret_cast<const char*>(&instruction.operands.at(operand)));
}

} // namespace

Spirv::Spirv(std::span<const Word> words) : preamble_(words.begin(), words.begin() + preamble_words) {
    Code* section = &header;
    int line = 0;
    for (words = words.subspan(preamble_words); !words.empty();) {
        const std::size_t size = words[0] >> spv::WordCountShift;
        Instruction instruction = decode(words.first(size));
        words = words.subspan(size);
        switch (instruction.op) {
        case Op::OpLine: line = static_cast<int>(instruction[1]); continue;
        case Op::OpNoLine:
        case Op::OpString:
        case Op::OpSource:
        case Op::OpSourceContinued:
        case Op::OpSourceExtension:
        case Op::OpModuleProcessed: continue;
        case Op::OpName: names_[key(instruction[0], whole)] = string_at(instruction, 1); continue;
        case Op::OpMemberName:
            names_[key(instruction[0], instruction[1])] = string_at(instruction, 2);
            continue;
        case Op::OpDecorate:
        case Op::OpMemberDecorate:
            decorations_of_.emplace(
                key(instruction[0], instruction.op == Op::OpDecorate ? whole : instruction[1]),
                decorations.insert(decorations.end(), instruction));
            continue;
        case Op::OpFunction: section = &functions; break;
        default:
            if (section == &header && instruction.id != 0 && instruction.op != Op::OpExtInstImport)
                section = &globals;
        }
        instruction.line = line;
        Instruction& kept = section->emplace_back(std::move(instruction));
        if (kept.id != 0) definitions_[kept.id] = &kept;
    }
}

const Instruction* Spirv::root(Word id) const {
    const Instruction* pointer = &(*this)[id];
    while (pointer->op == Op::OpAccessChain) pointer = &(*this)[(*pointer)[0]];
    return pointer->op == Op::OpVariable && (*pointer)[0] != word(StorageClass::Function) ? pointer : nullptr;
}

std::optional<Word> Spirv::constant(Word id) const {
    const Instruction& value = (*this)[id];
    return value.op == Op::OpConstant ? std::optional(value[0]) : std::nullopt;
}

Instruction& Spirv::entry_point() {
    return *std::ranges::find(header, Op::OpEntryPoint, &Instruction::op);
}

std::string Spirv::name(Word id, Word member) const {
    const auto found = names_.find(key(id, member));
    return found == names_.end() ? "" : found->second;
}

std::optional<Word> Spirv::decoration(Word id, Decoration kind, Word member) const {
    const std::size_t at = member == whole ? 1 : 2;
    for (auto [each, end] = decorations_of_.equal_range(key(id, member)); each != end; ++each) {
        const Instruction& found = *each->second;
        if (found[at] == word(kind)) return found.operands.size() > at + 1 ? found[at + 1] : 0;
    }
    return std::nullopt;
}

void Spirv::decorate(Word id, Decoration kind, std::vector<Word> arguments) {
    undecorate(id, kind);
    arguments.insert(arguments.begin(), {id, word(kind)});
    decorations_of_.emplace(
        key(id, whole), decorations.insert(decorations.end(), {Op::OpDecorate, 0, 0, std::move(arguments)}));
}

void Spirv::undecorate(Word id, Decoration kind) {
    for (auto [each, end] = decorations_of_.equal_range(key(id, whole)); each != end; ++each) {
        if ((*each->second)[1] != word(kind)) continue;
        decorations.erase(each->second);
        decorations_of_.erase(each);
        return;
    }
}

Word Spirv::insert(Code& code, Code::iterator before, Instruction instruction) {
    bool has_id = false, has_type = false;
    spv::HasResultAndType(instruction.op, &has_id, &has_type);
    if (has_id && instruction.id == 0) instruction.id = preamble_[bound_word]++;
    Instruction& kept = *code.insert(before, std::move(instruction));
    if (has_id) definitions_[kept.id] = &kept;
    return kept.id;
}

Word Spirv::add_index(Word value) {
    if (index_type_ == 0) {
        const auto found = std::ranges::find_if(
            globals, [](const Instruction& each) { return each.op == Op::OpTypeInt && each[0] == 32; });
        index_type_ = found != globals.end() ? found->id : add_global({Op::OpTypeInt, 0, 0, {32, 1}});
    }
    return add_global({Op::OpConstant, index_type_, 0, {value}});
}

std::vector<Word> Spirv::words() const {
    Code names;
    for (const Instruction& each : functions) {
        if (each.op != Op::OpFunction) continue;
        const std::string name = std::string(function_prefix) + std::to_string(each.line);
        std::vector<Word> operands(2 + name.size() / sizeof(Word));
        operands[0] = each.id;
        std::memcpy(&operands[1], name.data(), name.size());
        names.push_back({Op::OpName, 0, 0, std::move(operands)});
    }
    std::vector<Word> all = preamble_;
    for (const Code* section : {&header, &std::as_const(names), &decorations, &globals, &functions}) {
        for (const Instruction& each : *section) {
            if (each.op == Op::OpNop) continue;
            const std::size_t start = all.size();
            all.push_back(word(each.op));
            if (each.type != 0) all.push_back(each.type);
            if (each.id != 0) all.push_back(each.id);
            all.insert(all.end(), each.operands.begin(), each.operands.end());
            all[start] |= static_cast<Word>(all.size() - start) << spv::WordCountShift;
        }
    }
    return all;
}

std::span<const Word> pointers_of(const Instruction& instruction) {
    const std::span<const Word> operands = instruction.operands;
    if (is_atomic(instruction.op)) return operands.first(1);
    switch (instruction.op) {
    case Op::OpLoad:
    case Op::OpStore:
    case Op::OpAccessChain:
    case Op::OpArrayLength:
    case Op::OpImageTexelPointer: return operands.first(1);
    case Op::OpFunctionCall: return operands.subspan(1);
    case Op::OpExtInst: return operands.subspan(2);
    default: return {};
    }
}

} // namespace molt::gpu::glsl
