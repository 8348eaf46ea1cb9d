#include "draw/passes/vertex_feed.h"

#include "core/error.h"
#include "gpu/parameters.h"

namespace molt {
namespace {

/// The most that every WebGPU device takes.
constexpr std::uint32_t max_stride = 2048;
constexpr std::uint32_t number_size = 4;

/// Assigns the inputs of one stage, source by source.
class Feeder {
public:
    Feeder(const gpu::EntryPoint& stage, gpu::VertexLayout& layout) : stage_(stage), layout_(layout) {}

    /// Returns the source's stride in bytes, or 0 if it has none of its own and feeds nothing.
    std::uint32_t take(const RowLayout& rows) {
        const std::uint32_t before = fed_;
        for (const RowLayout::Field& field : rows.fields)
            feed_named(field.name, field.offset, field.scalar, field.components);
        std::uint32_t offset = 0;
        for (const std::string& name : rows.names) {
            const std::uint32_t size = feed_named(name, offset, rows.scalar, 0);
            if (size == 0) refuse(fmt("a buffer names the input \"{}\"", name));
            offset += size;
        }
        if (rows.fields.empty() && rows.names.empty())
            for (std::size_t i = 0; i < stage_.inputs.size() && (rows.stride == 0 || offset < rows.stride);
                 ++i)
                if (!fed(i)) offset += feed(i, offset, rows.scalar, stage_.inputs[i].components);
        if (rows.stride != 0 && offset > rows.stride)
            refuse(fmt("a buffer has rows of {} numbers, which end in the middle of an input",
                       rows.stride / number_size));

        const std::uint32_t stride = rows.stride != 0 ? rows.stride : offset;
        if (fed_ == before) return stride;
        if (stride > max_stride) fail("a vertex can have {} bytes, and these have {}", max_stride, stride);
        layout_.strides[layout_.buffer_count++] = static_cast<std::uint16_t>(stride);
        return stride;
    }

    void check_all_fed() const {
        for (std::size_t i = 0; i < stage_.inputs.size(); ++i)
            if (!fed(i))
                refuse(fmt("nothing in \"vertices\" or \"instances\" feeds the input \"{}\"",
                           stage_.inputs[i].name));
    }

    [[noreturn]] void refuse(std::string_view problem) const {
        std::string inputs;
        for (const gpu::Varying& input : stage_.inputs)
            inputs += fmt("{}{}: {}", inputs.empty() ? "" : ", ", input.name,
                          describe(input.scalar, input.components));
        fail("{}; the vertex stage at {} takes {}", problem, stage_.where,
             inputs.empty() ? "no inputs" : inputs);
    }

private:
    [[nodiscard]] bool fed(std::size_t input) const { return (fed_ >> input & 1) != 0; }

    /// Returns the bytes taken.
    std::uint32_t feed(std::size_t index, std::uint32_t offset, gpu::Scalar scalar,
                       std::uint32_t components) {
        const gpu::Varying& input = stage_.inputs[index];
        if (fed(index)) refuse(fmt("two buffers feed the input \"{}\"", input.name));
        if (scalar != (input.scalar == gpu::Scalar::F16 ? gpu::Scalar::F32 : input.scalar))
            refuse(fmt("a buffer of {} can't feed the input \"{}\"", describe(scalar, 1), input.name));
        fed_ |= 1u << index;
        layout_.inputs[index] = {static_cast<std::uint16_t>(offset), layout_.buffer_count,
                                 static_cast<std::uint8_t>(components), scalar};
        return components * number_size;
    }

    /// Feeds the input `name`, or each column of it, from `available` numbers, or 0 for as many as it takes.
    std::uint32_t feed_named(std::string_view name, std::uint32_t offset, gpu::Scalar scalar,
                             std::uint32_t available) {
        const auto columns =
            static_cast<std::uint32_t>(std::ranges::count(stage_.inputs, name, &gpu::Varying::name));
        std::uint32_t size = 0;
        for (std::size_t i = 0; i < stage_.inputs.size(); ++i) {
            if (stage_.inputs[i].name != name) continue;
            const std::uint32_t components =
                available == 0 ? stage_.inputs[i].components : available / columns;
            if (components > 4 || available % columns != 0)
                refuse(fmt("a buffer's field \"{}\" has {} numbers", name, available));
            size += feed(i, offset + size, scalar, components);
        }
        return size;
    }

    const gpu::EntryPoint& stage_;
    gpu::VertexLayout& layout_;
    std::uint32_t fed_ = 0; ///< A bit for each input.
};

bool has_names(const VertexSource& source) {
    return !source.rows->fields.empty() || !source.rows->names.empty();
}

} // namespace

VertexFeed::VertexFeed(const gpu::EntryPoint& stage, std::span<const VertexSource> given) {
    if (given.empty() && stage.inputs.empty()) return;
    if (given.size() > gpu::max_vertex_buffers)
        fail("a draw takes {} buffers of vertices and instances, and this has {}", gpu::max_vertex_buffers,
             given.size());
    Feeder feeder(stage, layout);
    for (const bool named : {true, false}) {
        for (std::size_t i = 0; i < given.size(); ++i) {
            const VertexSource& source = given[i];
            if (has_names(source) != named) continue;
            const std::uint8_t buffer = layout.buffer_count;
            const std::uint32_t stride = feeder.take(*source.rows);
            if (stride == 0)
                feeder.refuse("no input is left for a buffer to feed (give the buffers rows, or the option "
                              "\"fields\")");
            if (source.rows->stride == 0 && source.range.size % stride != 0)
                feeder.refuse(fmt("a buffer's {} numbers don't divide into rows of {}",
                                  source.range.size / number_size, stride / number_size));
            if (layout.buffer_count > buffer) {
                sources[buffer] = static_cast<std::uint8_t>(i);
                if (source.per_instance) layout.per_instance |= static_cast<std::uint8_t>(1 << buffer);
            }
            std::optional<std::uint32_t>& rows = source.per_instance ? instances : vertices;
            rows = std::min(rows.value_or(UINT32_MAX), source.range.size / stride);
        }
    }
    feeder.check_all_fed();
}

} // namespace molt
