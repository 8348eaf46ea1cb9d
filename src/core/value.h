#pragma once

#include "core/color.h"
#include "core/function_ref.h"
#include "core/handle.h"

#include <optional>
#include <span>
#include <string>

namespace molt {

/// Its address stands for the class T.
template <class T>
inline constexpr char class_tag = 0;

/// A script's value whose right shape only the callee knows, such as a shader's uniforms. It is read where
/// it lies, and only until the call or the visit that it was passed to returns. No script runs meanwhile.
class Value {
public:
    enum class Kind {
        Nil,
        Boolean,
        Number,
        String,
        List,   ///< With at least one item.
        Record, ///< With named fields, or empty.
        Vector, ///< A vector, quaternion or matrix.
        Other,
    };
    using FieldVisit = FunctionRef<void(std::string_view name, Value value)>;
    using ItemVisit = FunctionRef<void(std::size_t index, Value value)>;

    /// What a script VM implements. `Value`'s own functions say what each must do.
    class Reader {
    public:
        virtual ~Reader() = default;
        [[nodiscard]] virtual Kind kind(Value value) const = 0;
        [[nodiscard]] virtual Kind first_kind(Value value) const = 0;
        [[nodiscard]] virtual std::string_view string(Value value) const = 0;
        [[nodiscard]] virtual std::size_t length(Value value) const = 0;
        [[nodiscard]] virtual std::size_t numbers(Value value, std::span<double> out) const = 0;
        [[nodiscard]] virtual Handle<void> handle(Value value, const void* tag) const = 0;
        [[nodiscard]] virtual std::string describe(Value value) const = 0;
        virtual void each_field(Value value, FieldVisit visit) const = 0;
        virtual void each_item(Value value, ItemVisit visit) const = 0;
    };

    const Reader* reader = nullptr; ///< Null for nil.
    void* state = nullptr;
    int slot = 0;

    explicit operator bool() const { return reader != nullptr; }
    [[nodiscard]] Kind kind() const { return reader ? reader->kind(*this) : Kind::Nil; }

    /// Of a List's first item.
    [[nodiscard]] Kind first_kind() const { return reader->first_kind(*this); }

    /// Of a String.
    [[nodiscard]] std::string_view string() const { return reader->string(*this); }
    /// The items of a List, or the components of a Vector.
    [[nodiscard]] std::size_t length() const { return reader->length(*this); }

    /// Copies out a Number, a Boolean as 0 or 1, a List of those, or a Vector (a matrix by columns), and
    /// returns the count. Returns 0 for any other value, and for one that doesn't fit. NaN is let through.
    [[nodiscard]] std::size_t numbers(std::span<double> out) const {
        return reader ? reader->numbers(*this, out) : 0;
    }

    /// Null unless this is one of the engine's objects, of the class T.
    template <class T>
    [[nodiscard]] Handle<T> handle() const {
        const Handle<void> found = reader ? reader->handle(*this, &class_tag<T>) : Handle<void>();
        return {found.index, found.generation};
    }

    /// For "must be a number, not ...".
    [[nodiscard]] std::string describe() const { return reader ? reader->describe(*this) : "nil"; }

    /// Of a Record, in no set order. Throws at a key that isn't a string.
    void each_field(FieldVisit visit) const { reader->each_field(*this, visit); }
    /// Of a List, in order, counting from 0.
    void each_item(ItemVisit visit) const { reader->each_item(*this, visit); }
};

} // namespace molt
