#include "api/effects.h"
#include "api/gpu.h"
#include "core/utf8.h"
#include "draw/passes/packing.h"
#include "files/disk.h"
#include "media/image.h"
#include "runtime/journal/storage.h"

namespace molt::api {
namespace {

/// A list that lives on the stack, since `gpu.draw` is hot.
template <class T, std::size_t capacity>
class Few {
public:
    void add(T item, std::string_view what) {
        if (size_ == capacity) fail("there can be at most {} {}", capacity, what);
        items_[size_++] = std::move(item);
    }
    [[nodiscard]] std::span<T> all() { return {items_.data(), size_}; }

private:
    std::array<T, capacity> items_;
    std::size_t size_ = 0;
};

std::array<float, 4> clear_color(Value value, const Sheet& sheet) {
    const std::optional<std::array<double, 4>> color = read_color(value);
    if (!color || !std::ranges::all_of(*color, [](double channel) { return std::abs(channel) < 1e38; }))
        fail("\"clear\" must be a colour, or a list with one for each target, not {}", value.describe());
    std::array<float, 4> floats{};
    std::ranges::transform(*color, floats.begin(),
                           [](double channel) { return static_cast<float>(channel); });
    for (float& channel : std::span(floats).first(3)) {
        if (sheet.is_premultiplied()) channel *= floats[3];
        if (sheet.shape().format == gpu::Format::Rgba8Srgb) channel = srgb_to_linear(channel);
    }
    return floats;
}

void set_clears(std::span<ColorTarget> colors, Value clear) {
    if (!clear) return;
    // Three or four numbers are one colour, unless they read as a 0xRRGGBB for each target.
    std::array<double, gpu::max_color_targets> numbers{};
    const std::size_t count = clear.numbers(numbers);
    const bool whole =
        std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); });
    const bool one_color =
        (count == 3 || count == 4) && !(count == colors.size() && whole && std::ranges::max(numbers) > 1);
    if (clear.kind() != Value::Kind::List || one_color) {
        for (ColorTarget& color : colors) color.clear = clear_color(clear, *color.sheet);
        return;
    }
    if (clear.length() != colors.size())
        fail("\"clear\" lists {} colours, and the pass has {} targets", clear.length(), colors.size());
    clear.each_item(
        [&](std::size_t i, Value item) { colors[i].clear = clear_color(item, *colors[i].sheet); });
}

/// True means `usual`, and false nothing.
template <class T>
std::optional<T> clear_value(const std::variant<bool, T>& given, T usual) {
    if (const bool* wanted = std::get_if<bool>(&given)) return *wanted ? std::optional(usual) : std::nullopt;
    return std::get<T>(given);
}

gpu::BlendState blend_state(ShaderBlend blend) {
    using enum gpu::Blend;
    if (blend == ShaderBlend::Replace) return {};
    constexpr std::array like{Replace, Alpha, Alpha, Add, Subtract, Multiply, Screen};
    gpu::BlendState state = gpu::blend_state(like[static_cast<std::size_t>(blend)]);
    if (blend == ShaderBlend::Alpha || blend == ShaderBlend::Add || blend == ShaderBlend::Subtract)
        state.color.source = gpu::BlendState::Factor::SourceAlpha;
    return state;
}

gpu::RenderState state_of(const DrawOptions& options) {
    const auto* named = std::get_if<ShaderBlend>(&options.blend);
    return {.topology = options.topology,
            .cull = options.cull,
            .blend = named ? blend_state(*named) : std::get<gpu::BlendState>(options.blend),
            .color_write = options.color_write,
            .depth_write = options.depth_write,
            .alpha_to_coverage = options.alpha_to_coverage,
            .depth_test = options.depth_test.value_or(gpu::Compare::Less),
            .stencil = static_cast<const gpu::StencilState&>(options.stencil),
            .depth_bias = options.depth_bias,
            .slope_bias = options.slope_bias};
}

void set_indices(DrawCall& call, const NamedBuffer& buffer) {
    const gpu::Scalar scalar = buffer.contents.rows.scalar;
    if (scalar != gpu::Scalar::U32 && scalar != gpu::Scalar::U16)
        fail(R"(the buffer "{}" can't be "indices" unless it is declared with {{ format = "u32" }} or "u16")",
             buffer.key);
    call.wide_indices = scalar == gpu::Scalar::U32;
    call.indices = BufferRange::all_of(buffer.contents.store);
}

} // namespace

void pass(Engine& engine, const GpuPassOptions& options, const std::optional<Callback>& body) {
    PassOptions chosen{.clear_depth = clear_value(options.clear_depth, 1.f),
                       .clear_stencil = clear_value(options.clear_stencil, std::uint8_t{0}),
                       .layer = options.layer,
                       .mip = options.mip};
    if (const auto* image = std::get_if<Ref<Image>>(&options.depth))
        chosen.depth = sheet_to_draw_on(engine, **image);
    else
        chosen.own_depth = std::get<bool>(options.depth);

    Few<ColorTarget, gpu::max_color_targets> colors;
    if (!options.target) {
        if (!engine.canvas().active())
            fail("there is no screen to draw on here; draw in game.draw, or give a \"target\"");
        colors.add({engine.canvas().target()}, "targets");
    } else {
        for (const Ref<Image>& image : items_of<Ref<Image>>(*options.target)) {
            const std::shared_ptr<Sheet>& sheet = sheet_to_draw_on(engine, *image);
            if (!is_depth(sheet->shape().format))
                colors.add({sheet}, "targets");
            else if (std::exchange(chosen.depth, sheet) || chosen.own_depth)
                fail("a pass can have only one depth buffer");
        }
    }
    set_clears(colors.all(), options.clear);
    chosen.colors = colors.all();
    if (chosen.depth) chosen.samples = chosen.depth->shape().samples;
    for (const ColorTarget& color : chosen.colors)
        chosen.samples = std::max(chosen.samples, color.sheet->recipe.samples);
    chosen.samples = options.samples.value_or(chosen.samples);
    engine.gpu().passes.run(chosen, [&] {
        if (body) (*body)();
    });
}

void draw(Engine& engine, const LoadedShader& shader, const DrawOptions& options) {
    DrawCall call{.state = state_of(options),
                  .first = options.first,
                  .count = options.count,
                  .instance_count = options.instance_count,
                  .stencil_reference = options.stencil.reference};
    if (shader.full_screen && !call.count) call.count = 3;
    if (options.depth_test && !engine.gpu().passes.has_depth())
        fail(R"("depth_test" needs a pass with the option "depth")");
    if (options.indices) set_indices(call, **options.indices);
    if (const std::optional<List<int>>& area = options.viewport) {
        if (area->size() != 4)
            fail("\"viewport\" must be {{ x, y, width, height }}, and has {} numbers", area->size());
        call.viewport = {(*area)[0], (*area)[1], (*area)[2], (*area)[3]};
    }

    Few<VertexSource, gpu::max_vertex_buffers> sources;
    const auto add = [&](const auto& buffers, bool per_instance) {
        for (const Ref<NamedBuffer>& buffer : items_of<Ref<NamedBuffer>>(buffers))
            sources.add({BufferRange::all_of(buffer->contents.store), &buffer->contents.rows, per_instance},
                        "buffers of vertices and instances");
    };
    if (options.vertices) add(*options.vertices, false);
    if (const auto* count = options.instances ? std::get_if<std::uint32_t>(&*options.instances) : nullptr)
        call.instance_count = options.instance_count.value_or(*count);
    else if (options.instances)
        add(*options.instances, true);
    call.sources = sources.all();

    bind_for_draw(engine, shader, options.bind);
    engine.gpu().passes.draw(call);
}

void dispatch(Engine& engine, const LoadedShader& shader, const DispatchOptions& options) {
    const std::span given = items_of<std::uint32_t>(options.groups);
    if (given.empty() || given.size() > 3)
        fail("\"groups\" must have from 1 to 3 numbers, and has {}", given.size());
    std::array<std::uint32_t, 3> groups{1, 1, 1};
    std::ranges::copy(given, groups.begin());
    GpuServices& gpu = engine.gpu();
    gpu.set_values(gpu.passes.bind(shader.compute.get()), options.bind);
    gpu.passes.dispatch(groups);
}

Handle<Readback> read(Engine& engine, const Readable& source, ReadOptions options) {
    GpuServices& gpu = engine.gpu();
    if (std::cmp_greater_equal(gpu.readbacks.under_way(), engine.settings().readback_depth))
        engine.finish_readbacks();

    Readback readback{.download = std::make_shared<gpu::Download>()};
    if (const auto* buffer = source ? std::get_if<Ref<NamedBuffer>>(&*source) : nullptr) {
        if (options.layer != 0) fail("a buffer has no layers");
        readback.scalar = (*buffer)->contents.rows.scalar;
        gpu.passes.read((*buffer)->contents.store, readback.download);
        return gpu.readbacks.add(std::move(readback));
    }
    const Image* image = source ? std::get<Ref<Image>>(*source).object : nullptr;
    if (image && image->whole) fail("a region can't be read back; read the whole image");
    const std::shared_ptr<Sheet>& sheet = image ? image->sheet : engine.screen_sheet();
    if (!sheet) fail("nothing has been drawn on the screen yet");
    readback.size = sheet->size();
    readback.format = is_depth(sheet->shape().format) ? gpu::Format::R32f : sheet->shape().format;
    using enum Readback::Alpha;
    readback.alpha = !image ? Ignored : sheet->is_premultiplied() ? Premultiplied : Straight;
    gpu.passes.read(sheet, options.layer, readback.download);
    return gpu.readbacks.add(std::move(readback));
}

Numbers numbers_of(const Readback& readback, std::optional<NumberFormat> format) {
    const gpu::Scalar own = readback.size.empty() ? readback.scalar : info(readback.format).scalar();
    const gpu::Scalar scalar = format ? scalar_of(*format) : own;
    std::vector<double> numbers = readback.numbers(format ? std::optional(scalar) : std::nullopt);
    if (scalar == gpu::Scalar::F32 || scalar == gpu::Scalar::F16) return numbers;
    return std::vector<std::int64_t>(numbers.begin(), numbers.end());
}

std::string save_png(Engine& engine, const Readback& readback, std::string_view path) {
    const std::string png = encode_png(readback.picture());
    const std::filesystem::path file = engine.storage().path_for_writing(path, true);
    write_file(file, png);
    return to_utf8(file);
}

} // namespace molt::api
