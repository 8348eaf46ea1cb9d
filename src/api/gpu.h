#pragma once

#include "api/gpu_options.h"

namespace molt::api {

// In gpu_resources.cpp:

using PathOrOptions = std::optional<std::variant<std::string_view, ShaderOptions>>;
[[nodiscard]] Handle<LoadedShader> shader(Engine& engine, std::string_view path, const PathOrOptions& second,
                                          const std::optional<ShaderOptions>& options);
[[nodiscard]] Handle<NamedBuffer> buffer(Engine& engine, std::string_view name, Value data,
                                         const BufferOptions& options);
void write_buffer(Engine& engine, const NamedBuffer& buffer, Value data, std::int64_t offset);
using Paths = std::variant<std::string_view, List<std::string_view>>;
[[nodiscard]] Handle<Image> texture(Engine& engine, const Paths& paths, Textures::FileOptions options);
[[nodiscard]] Handle<Image> texture_from_data(Engine& engine, std::string_view name, Size size, Value data,
                                              const TextureDataOptions& options);
[[nodiscard]] Handle<Image> gpu_target(Engine& engine, std::string_view name, const TargetOptions& options);
[[nodiscard]] Handle<Sampler> sampler(Engine& engine, const SamplerOptions& options);

// In gpu_commands.cpp:

void pass(Engine& engine, const GpuPassOptions& options, const std::optional<Callback>& body);
void draw(Engine& engine, const LoadedShader& shader, const DrawOptions& options);
void dispatch(Engine& engine, const LoadedShader& shader, const DispatchOptions& options);
using Readable = std::optional<std::variant<Ref<Image>, Ref<NamedBuffer>>>;
[[nodiscard]] Handle<Readback> read(Engine& engine, const Readable& source, ReadOptions options);
[[nodiscard]] std::string save_png(Engine& engine, const Readback& readback, std::string_view path);
/// Integers stay integers.
using Numbers = std::variant<std::vector<double>, std::vector<std::int64_t>>;
[[nodiscard]] Numbers numbers_of(const Readback& readback, std::optional<NumberFormat> format);

void declare_gpu_resources(auto& api) {
    api.declares(
        "shader(path, second_path, options) -> shader",
        "A WGSL, GLSL or Slang file, or a vertex and a fragment file, checked as it loads. With one file, "
        "`options` may come second.",
        [](Engine& e, std::string_view path, const PathOrOptions& second,
           const std::optional<ShaderOptions>& options) { return shader(e, path, second, options); });
    api.declares(
        "buffer(name, data, options) -> buffer",
        "A buffer of bytes, of a list of numbers, rows or records, or of zeros if `data` is a size. The same "
        "data under the same name changes nothing, whatever shaders have written there.",
        [](Engine& e, std::string_view name, Value data, const std::optional<BufferOptions>& options) {
            return buffer(e, name, data, options.value_or(BufferOptions()));
        });
    api.declares("texture(path, options) -> image",
                 "An image file for shaders, with straight alpha and mipmaps. Six paths make a cube.",
                 [](Engine& e, const Paths& paths, std::optional<Textures::FileOptions> options) {
                     return texture(e, paths, options.value_or(Textures::FileOptions()));
                 });
    api.declares(
        "texture_from_data(name, width, height, data, options) -> image",
        "A texture from bytes or a list of numbers, row by row and layer by layer. Other data under the same "
        "name changes it in place.",
        [](Engine& e, std::string_view name, int width, int height, Value data,
           const std::optional<TextureDataOptions>& options) {
            return texture_from_data(e, name, {width, height}, data, options.value_or(TextureDataOptions()));
        });
    api.declares(
        "target(name, options) -> image",
        "A texture to draw onto, all zeros at first. It keeps its picture until its size or options change.",
        [](Engine& e, std::string_view name, const std::optional<TargetOptions>& options) {
            return gpu_target(e, name, options.value_or(TargetOptions()));
        });
    api.declares("sampler(options) -> sampler",
                 "A sampler. One that `bind` leaves out is clamped, and has the game's `filter`.",
                 [](Engine& e, const std::optional<SamplerOptions>& options) {
                     return sampler(e, options.value_or(SamplerOptions()));
                 });
}

void declare_gpu_commands(auto& api) {
    api.acts(
        "pass(options, fn)", "Calls `fn`, whose draws and 2D calls land on the pass's targets.",
        [](Engine& e, const GpuPassOptions& options, std::optional<Callback> fn) { pass(e, options, fn); });
    api.acts("draw(shader, options)",
             "Draws in the pass, or outside any where 2D drawing is going. A shader with only a fragment "
             "stage covers "
             "the target.",
             [](Engine& e, Ref<LoadedShader> shader, const std::optional<DrawOptions>& options) {
                 options ? draw(e, *shader, *options) : draw(e, *shader, {});
             });
    api.acts("dispatch(shader, options)", "Runs a compute shader, in order with the frame's drawing.",
             [](Engine& e, Ref<LoadedShader> shader, const std::optional<DispatchOptions>& options) {
                 options ? dispatch(e, *shader, *options) : dispatch(e, *shader, {});
             });
    api.acts("read(source, options) -> readback",
             "Starts copying an image or a buffer back, as it is at this point of the frame. With no source, "
             "the screen.",
             [](Engine& e, const Readable& source, std::optional<ReadOptions> options) {
                 return read(e, source, options.value_or(ReadOptions()));
             });
    api.reads("size() -> width, height", "The screen in pixels: the part of the window that the game covers.",
              [](Engine& e) {
                  const PixelRect shown = e.viewport().shown();
                  return std::tuple(shown.width, shown.height);
              });
}

void declare_readback(auto& api) {
    api.template methods_of<Readback>();
    api.property("id", "From 1, in the order asked for, which is also the order of arrival.",
                 [](Engine&, Ref<Readback> self) { return self->id; });
    api.property("ready", "Whether it has arrived.",
                 [](Engine&, Ref<Readback> self) { return !self->download; });
    api.property("width", "In pixels; 0 for a buffer.",
                 [](Engine&, Ref<Readback> self) { return self->size.width; });
    api.property("height", "In pixels; 0 for a buffer.",
                 [](Engine&, Ref<Readback> self) { return self->size.height; });
    api.waits("wait(self) -> self", "Suspends the running task until it has arrived.",
              [](Engine&, Ref<Readback> self) { return !self->download; });
    api.reads("bytes(self) -> bytes", "All of it, as the GPU held it. Depth is 32-bit floats.",
              [](Engine&, Ref<Readback> self) { return std::string_view(self->bytes()); });
    api.reads("numbers(self, format) -> numbers",
              "All of it as a flat list: an image's channels, or a buffer's numbers in its own format unless "
              "given another.",
              [](Engine&, Ref<Readback> self, std::optional<NumberFormat> format) {
                  return numbers_of(*self, format);
              });
    api.reads("pixel(self, x, y) -> r, g, b, a", "The pixel at x, y, counting from 0 at the top left.",
              [](Engine&, Ref<Readback> self, int x, int y) {
                  const auto [r, g, b, a] = self->pixel(x, y);
                  return std::tuple(r, g, b, a);
              });
    api.acts("save(self, path) -> full_path", "Writes it as a PNG in the game's data folder.",
             [](Engine& e, Ref<Readback> self, std::string_view path) { return save_png(e, *self, path); });
}

void declare_gpu(auto& api) {
    api.module("gpu", "Shaders, passes and compute, in call order with 2D drawing.");
    declare_gpu_resources(api);
    declare_gpu_commands(api);

    api.template methods_of<LoadedShader>();
    api.template methods_of<Sampler>();
    api.template methods_of<NamedBuffer>();
    api.property("size", "In bytes.",
                 [](Engine&, Ref<NamedBuffer> self) { return self->contents.store->size(); });
    api.property("stride", "The bytes from one row to the next; 0 if it has no rows.",
                 [](Engine&, Ref<NamedBuffer> self) { return self->contents.rows.stride; });
    api.acts("write(self, data, offset)",
             "Replaces a part of it from `offset` bytes on, at this point of the frame. `data` is laid out "
             "as the buffer's was.",
             [](Engine& e, Ref<NamedBuffer> self, Value data, std::optional<std::int64_t> offset) {
                 write_buffer(e, *self, data, offset.value_or(0));
             });
    declare_readback(api);
}

} // namespace molt::api
