#pragma once

#include "gpu/shaders/shader_code.h"

#include <memory>

namespace molt {

namespace gpu {
class Buffer;
class Device;
} // namespace gpu

/// The bytes of a GPU buffer, fit for any use. Like a `Sheet`, it reaches the GPU only with a frame.
class Store {
public:
    /// The most that every WebGPU device can bind.
    static constexpr std::size_t max_size = std::size_t{128} << 20;

    /// The GPU's buffer is a whole number of these, so that any can be bound as a uniform block.
    static constexpr std::uint32_t block_size = 16;

    /// It can't be empty.
    explicit Store(std::string bytes);
    /// Of zeros.
    explicit Store(std::size_t size);
    ~Store();

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] gpu::Buffer& buffer(gpu::Device& device);

private:
    std::uint32_t size_;
    std::string bytes_; ///< Until they are uploaded.
    std::unique_ptr<gpu::Buffer> buffer_;
};

struct BufferRange {
    std::shared_ptr<Store> store; ///< Null for a range from `Passes::stream`.
    std::uint32_t offset = 0, size = 0;

    friend bool operator==(const BufferRange&, const BufferRange&) = default;

    [[nodiscard]] static BufferRange all_of(const std::shared_ptr<Store>& store) {
        return {store, 0, store->size()};
    }
};

/// How a buffer divides into vertices or instances.
///
/// A field with an offset feeds the shader's input of the same name. Without offsets, the inputs lie side by
/// side as numbers of the kind `scalar`: those that `names` lists, or else those that nothing else feeds, by
/// location, until the row is full.
struct RowLayout {
    struct Field {
        std::string name;
        std::uint32_t offset = 0;
        gpu::Scalar scalar = gpu::Scalar::F32;
        std::uint32_t components = 1; ///< Up to 4, or for a matrix all that it has, column after column.

        friend bool operator==(const Field&, const Field&) = default;
    };

    std::uint32_t stride = 0; ///< In bytes; 0 if the shader decides.
    std::vector<Field> fields;
    std::vector<std::string> names;
    gpu::Scalar scalar = gpu::Scalar::F32;

    friend bool operator==(const RowLayout&, const RowLayout&) = default;
};

} // namespace molt
