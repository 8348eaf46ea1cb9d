#pragma once

#include "core/value.h"
#include "draw/passes/store.h"
#include "draw/resource_cache.h"

namespace molt {

/// How a script's data is to be laid out in a buffer.
struct BufferFormat {
    gpu::Scalar scalar = gpu::Scalar::F32;
    std::vector<std::string> names; ///< The vertex inputs that its numbers feed, in order.
    /// If there is one, it decides everything. It is shared with the `ShaderCode` that it is a part of.
    std::shared_ptr<const gpu::DataType> type;
};

/// Data laid out for a buffer.
struct BufferData {
    std::string bytes; ///< Empty for zeros.
    std::size_t size = 0;
    RowLayout rows;

    /// `data` is bytes; a list of numbers, of rows of numbers, or of records; or a size, which is in bytes
    /// or, given a type, in items of its array. Throws if it is none of those, or doesn't suit the format.
    BufferData(Value data, const BufferFormat& format);

    [[nodiscard]] std::uint64_t hash() const;
};

/// A buffer that a script has named.
struct NamedBuffer : Resource {
    struct Contents {
        std::shared_ptr<Store> store;
        RowLayout rows;
        BufferFormat format;
        bool of_numbers = false;    ///< Made from a list, not from bytes or a size, which may mean anything.
        std::uint64_t declared = 0; ///< The hash of the data that it was last declared with.
    };
    Contents contents;

    /// Throws if the shader would read nonsense from it: another kind of number, or rows that don't line up.
    void check_rows(const gpu::Binding& binding) const;
};

} // namespace molt
