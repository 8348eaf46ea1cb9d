#include "api/gpu.h"
#include "core/suggest.h"

namespace molt::api {
namespace {

ShaderChoice choice_of(const ShaderOptions& options) {
    ShaderChoice choice{std::string(options.vertex), std::string(options.fragment),
                        std::string(options.compute)};
    if (!options.constants) return choice;
    if (options.constants.kind() != Value::Kind::Record)
        fail("\"constants\" must be a table with the overrides' names as its keys, not {}",
             options.constants.describe());
    options.constants.each_field([&](std::string_view name, Value value) {
        double& number = choice.constants[std::string(name)];
        if (value.kind() == Value::Kind::List || value.numbers({&number, 1}) != 1 || !std::isfinite(number))
            fail("the constant \"{}\" must be a finite number or a boolean, not {}", name, value.describe());
    });
    return choice;
}

BufferFormat format_of(const BufferOptions& options) {
    if (!options.shader != !options.binding) fail(R"(the options "shader" and "binding" go together)");
    if (!options.shader) return {scalar_of(options.format), options.fields};
    const std::shared_ptr<const gpu::ShaderCode>& code = (*options.shader)->source->code;
    std::vector<std::string_view> names;
    for (const gpu::Binding& binding : code->bindings) {
        if (binding.kind != gpu::Binding::Kind::Uniform && binding.kind != gpu::Binding::Kind::Storage)
            continue;
        if (binding.name == *options.binding) return {.type = {code, &binding.type}};
        if (!binding.name.empty()) names.push_back(binding.name);
    }
    fail("{} has no buffer \"{}\"{}", code->name, *options.binding, suggestion(*options.binding, names));
}

gpu::TextureShape shape_of(Size size, const TextureDataOptions& options) {
    const bool deep = options.kind == gpu::Dimension::Array || options.kind == gpu::Dimension::Volume;
    if (deep != options.layers.has_value())
        fail(R"(the option "layers" goes with the kinds "array" and "3d")");
    return {.size = size,
            .format = options.format,
            .dimension = options.kind,
            .layers = options.layers.value_or(options.kind == gpu::Dimension::Cube ? 6 : 1),
            .mips = options.mipmaps && !size.empty() ? gpu::full_mips(size) : 1,
            .storage = options.storage};
}

std::uint64_t hash_of(const gpu::TextureShape& shape, const Sheet::Recipe& recipe) {
    return stable_hash(fmt("{} {} {} {} {} {} {} {} {}", shape.size.width, shape.size.height,
                           name_of(shape.format), describe(shape.dimension), shape.layers, shape.mips,
                           shape.storage, recipe.screen_scale, recipe.samples),
                       recipe.content);
}

} // namespace

Handle<LoadedShader> shader(Engine& engine, std::string_view path, const PathOrOptions& second,
                            const std::optional<ShaderOptions>& options) {
    Shaders& shaders = engine.gpu().shaders;
    const auto* second_path = second ? std::get_if<std::string_view>(&*second) : nullptr;
    const ShaderOptions* chosen = second && !second_path ? &std::get<ShaderOptions>(*second) : nullptr;
    if (chosen && options) fail("there are two tables of options");
    if (options) chosen = &*options;
    const Handle<LoadedShader> handle =
        shaders.load(path, second_path ? *second_path : "", chosen ? choice_of(*chosen) : ShaderChoice());
    if (engine.top_level().running())
        for (const std::string& file : shaders.find(handle)->source->files)
            engine.top_level().uses_file(file);
    return handle;
}

Handle<NamedBuffer> buffer(Engine& engine, std::string_view name, Value data, const BufferOptions& options) {
    GpuServices& gpu = engine.gpu();
    TopLevel& top_level = engine.top_level();
    BufferFormat format = format_of(options);
    BufferData laid_out(data, format);
    const std::uint64_t hash = laid_out.hash();
    const bool repeated = top_level.running() && top_level.repeats(fmt("buffer {}", name), hash);

    Handle<NamedBuffer> handle = gpu.buffers.ask(name);
    if (!handle) handle = gpu.buffers.add(name, {});
    NamedBuffer::Contents& contents = gpu.buffers.find(handle)->contents;
    if (contents.store && top_level.running())
        top_level.on_undo([&contents, before = contents] { contents = before; });
    if (contents.store && repeated && contents.declared != hash) return handle; // the game has moved it on

    if (!contents.store || contents.declared != hash) {
        ++gpu.buffer_uploads;
        // A top level leaves the old store whole, since a reload that fails goes back to it.
        if (contents.store && contents.store->size() == laid_out.size && !laid_out.bytes.empty() &&
            !top_level.running())
            gpu.passes.write(contents.store, 0, std::as_bytes(std::span(laid_out.bytes)));
        else if (laid_out.bytes.empty())
            contents.store = std::make_shared<Store>(laid_out.size);
        else
            contents.store = std::make_shared<Store>(std::move(laid_out.bytes));
    }
    contents.rows = std::move(laid_out.rows);
    contents.format = std::move(format);
    contents.of_numbers = data.kind() == Value::Kind::List;
    contents.declared = hash;
    return handle;
}

void write_buffer(Engine& engine, const NamedBuffer& buffer, Value data, std::int64_t offset) {
    const NamedBuffer::Contents& contents = buffer.contents;
    if (data.kind() == Value::Kind::Number)
        fail("data must be a list or a string of bytes, not {}", data.describe());
    const BufferData laid_out(data, contents.format);
    const auto size = static_cast<std::int64_t>(laid_out.size), room = std::int64_t{contents.store->size()};
    if (!laid_out.rows.fields.empty() && laid_out.rows.fields != contents.rows.fields)
        fail("these records don't have the fields that the buffer's have");
    if (offset < 0 || offset > room - size)
        fail("{} bytes at offset {} don't fit in the buffer, which has {}", size, offset, room);
    if (offset % 4 != 0 || (size % 4 != 0 && offset + size != room))
        fail("the offset and the size must be multiples of 4 bytes, and are {} and {}", offset, size);
    engine.gpu().passes.write(contents.store, static_cast<std::uint32_t>(offset),
                              std::as_bytes(std::span(laid_out.bytes)));
    ++engine.gpu().buffer_uploads;
}

Handle<Image> texture(Engine& engine, const Paths& paths, Textures::FileOptions options) {
    const std::span all = items_of<std::string_view>(paths);
    for (const std::string_view path : all) engine.top_level().uses_file(path);
    return engine.gpu().textures.load(all, options);
}

Handle<Image> texture_from_data(Engine& engine, std::string_view name, Size size, Value data,
                                const TextureDataOptions& options) {
    const gpu::TextureShape shape = shape_of(size, options);
    check_shape(shape);
    std::string texels = texels_from(data, shape);
    const Sheet::Recipe recipe{.content = StringHash()(texels)};
    return declare_image(
        engine, name, [&] { return hash_of(shape, recipe); },
        [&](const Sheet& sheet) { return sheet.shape() == shape && sheet.recipe == recipe; },
        [&] {
            auto sheet = std::make_shared<Sheet>(shape, std::move(texels));
            sheet->recipe = recipe;
            engine.gpu().passes.make_mipmaps(sheet);
            return sheet;
        });
}

Handle<Image> gpu_target(Engine& engine, std::string_view name, const TargetOptions& options) {
    const bool follows = !options.width;
    if (follows && options.height) fail(R"(the option "height" needs "width" too)");
    if (follows && options.kind != gpu::Dimension::Flat)
        fail(R"(only a "2d" target can follow the screen; give a "width")");
    if (!follows && options.scale) fail(R"(give "width" or "scale", not both)");
    const Sheet::Recipe recipe{follows ? options.scale.value_or(1) : 0, options.mipmaps, options.samples};
    if (follows && !(recipe.screen_scale > 0 && recipe.screen_scale <= 4))
        fail("scale must be above 0 and at most 4, not {}", recipe.screen_scale);
    if (options.samples != 1 && options.samples != 4) fail("samples must be 1 or 4, not {}", options.samples);

    const int width = options.width.value_or(2); // for one that follows, any size that can have mipmaps
    gpu::TextureShape shape = shape_of({width, options.height.value_or(width)}, options);
    if (is_depth(shape.format))
        shape.samples = options.samples;
    else if (options.samples > 1 && !info(shape.format).smooth())
        fail("a target of {} can't be multisampled", name_of(shape.format));
    check_shape(shape);

    const Textures& textures = engine.gpu().textures;
    const gpu::TextureShape fitted = textures.fitted(shape, recipe);
    return declare_image(
        engine, name, [&] { return hash_of(shape, recipe); },
        [&](const Sheet& sheet) {
            return sheet.shape() == fitted && sheet.recipe == recipe && !sheet.is_premultiplied();
        },
        [&] { return textures.make_target(shape, recipe); });
}

Handle<Sampler> sampler(Engine& engine, const SamplerOptions& options) {
    if (options.anisotropy < 1 || options.anisotropy > 16)
        fail("anisotropy must be from 1 to 16, not {}", options.anisotropy);
    const gpu::SamplerState state{options.filter, options.wrap, options.wrap_y.value_or(options.wrap),
                                  static_cast<std::uint8_t>(options.anisotropy), options.compare};
    const std::string key = std::to_string(state.key());
    ResourceCache<Sampler>& samplers = engine.gpu().samplers;
    const Handle<Sampler> known = samplers.ask(key);
    return known ? known : samplers.add(key, {.state = state});
}

} // namespace molt::api
