#pragma once

#include <cstdint>
#include <glslang/SPIRV/spirv.hpp11>
#include <list>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace molt::gpu::glsl {

using Word = std::uint32_t;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

template <class Enum>
constexpr Word word(Enum value) {
    return static_cast<Word>(value);
}

constexpr bool compares_depth(Op op) {
    return op == Op::OpImageSampleDrefImplicitLod || op == Op::OpImageSampleDrefExplicitLod ||
           op == Op::OpImageSampleProjDrefImplicitLod || op == Op::OpImageSampleProjDrefExplicitLod ||
           op == Op::OpImageDrefGather;
}

constexpr bool is_atomic(Op op) {
    return op >= Op::OpAtomicLoad && op <= Op::OpAtomicXor;
}

struct Instruction {
    Op op = Op::OpNop;
    Word type = 0, id = 0;      ///< Of its result; 0 for none.
    std::vector<Word> operands; ///< Those after the result.
    int line = 0;

    [[nodiscard]] Word operator[](std::size_t index) const { return operands.at(index); }
};

/// A module of glslang's, taken apart to be read and changed.
class Spirv {
public:
    using Code = std::list<Instruction>;
    /// For a name or decoration of the thing itself, not of a member.
    static constexpr Word whole = ~Word{0};

    /// In `words()` a function is named this and its line, which is how naga's errors find their place.
    /// Nothing else has a name there, so no back end's language can object to one.
    static constexpr std::string_view function_prefix = "line";

    explicit Spirv(std::span<const Word> words);

    Code header, decorations, globals, functions;

    [[nodiscard]] Instruction& operator[](Word id) const { return *definitions_.at(id); }
    /// The type that a variable or access chain points to.
    [[nodiscard]] Instruction& pointee(const Instruction& pointer) const {
        return (*this)[(*this)[pointer.type][1]];
    }
    /// The global variable that `id` is or points into, if any.
    [[nodiscard]] const Instruction* root(Word id) const;
    [[nodiscard]] std::optional<Word> constant(Word id) const;
    [[nodiscard]] Instruction& entry_point();

    /// As the user wrote it.
    [[nodiscard]] std::string name(Word id, Word member = whole) const;
    /// Its first argument, or 0 if it takes none.
    [[nodiscard]] std::optional<Word> decoration(Word id, Decoration kind, Word member = whole) const;
    void decorate(Word id, Decoration kind, std::vector<Word> arguments = {});
    void undecorate(Word id, Decoration kind);

    /// These give the instruction an id if it has a result, and return that.
    Word add_global(Instruction instruction) {
        return insert(globals, globals.end(), std::move(instruction));
    }
    Word insert(Code& code, Code::iterator before, Instruction instruction);
    Word add_pointer(StorageClass storage, Word type) {
        return add_global({Op::OpTypePointer, 0, 0, {word(storage), type}});
    }
    Word add_index(Word value);

    [[nodiscard]] std::vector<Word> words() const;

private:
    static std::uint64_t key(Word id, Word member) { return std::uint64_t{id} << 32 | member; }

    std::vector<Word> preamble_;
    std::unordered_map<Word, Instruction*> definitions_;
    std::unordered_map<std::uint64_t, std::string> names_;
    std::unordered_multimap<std::uint64_t, Code::iterator> decorations_of_;
    Word index_type_ = 0;
};

/// The operands of `instruction` that may be pointers.
[[nodiscard]] std::span<const Word> pointers_of(const Instruction& instruction);

} // namespace molt::gpu::glsl
