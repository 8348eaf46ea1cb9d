#include "draw/passes/textures.h"

#include "core/error.h"
#include "draw/passes/packing.h"
#include "draw/passes/passes.h"
#include "files/path.h"

namespace molt {
namespace {

using Channel = gpu::FormatInfo::Channel;
using gpu::Dimension;

constexpr int max_layers = 255, max_volume_side = 2048;
constexpr std::size_t max_bytes = std::size_t{256} << 20;

void check_sides(const gpu::TextureShape& shape) {
    const auto [width, height] = shape.size;
    const int most = shape.dimension == Dimension::Volume ? max_volume_side : max_image_side;
    if (shape.size.empty() || width > most || height > most)
        fail("each side must be from 1 to {} pixels, and this is {}×{}", most, width, height);
    if (shape.dimension == Dimension::Cube && width != height)
        fail("the faces of a cube must be square, and these are {}×{}", width, height);
    const int deepest = shape.dimension == Dimension::Volume ? max_volume_side : max_layers;
    if (shape.layers < 1 || shape.layers > deepest)
        fail("layers must be from 1 to {}, not {}", deepest, shape.layers);
    // In a browser `std::size_t` has 32 bits, which hold the size of any one layer but not of all.
    gpu::TextureShape layer = shape;
    layer.layers = 1;
    const std::uint64_t bytes = layer.bytes() * static_cast<std::uint64_t>(shape.layers);
    if (bytes > max_bytes)
        fail("a texture can take {} MB, and this would take {}", max_bytes >> 20, bytes >> 20);
}

} // namespace

void check_shape(const gpu::TextureShape& shape) {
    check_sides(shape);
    const gpu::FormatInfo& format = info(shape.format);
    const std::string_view name = name_of(shape.format), kind = describe(shape.dimension);
    const bool depth = format.channel == Channel::Depth, whole = format.channel == Channel::Uint;
    if ((whole && shape.dimension != Dimension::Flat) || (depth && shape.dimension == Dimension::Volume))
        fail("a {} texture can't be of {}", kind, name);
    if (shape.mips > 1 && (whole || depth || shape.dimension == Dimension::Volume))
        fail("a {} texture of {} can't have mipmaps", kind, name);
    if (shape.storage && shape.dimension == Dimension::Cube) fail("shaders can't write to a cube texture");
    if (shape.storage && format.storage_name.empty())
        fail("shaders can't write to a texture of {}; use rgba8, rgba16f, r32f, rgba32f, r32u or rgba32u",
             name);
    if (shape.samples > 1 && shape.dimension != Dimension::Flat)
        fail("a {} depth texture can't be multisampled", kind);
}

std::string texels_from(Value data, const gpu::TextureShape& shape) {
    const gpu::FormatInfo& format = info(shape.format);
    if (format.channel == Channel::Depth) fail("depth can't be given as data; draw it onto a gpu.target");
    const std::size_t texels = shape.bytes() / format.bytes;
    const auto refuse = [&](std::size_t given, std::string_view unit) {
        fail("{} texels of {} take {} numbers or {} bytes, and there are {} {}", texels,
             name_of(shape.format), texels * format.channels, shape.bytes(), given, unit);
    };
    if (data.kind() == Value::Kind::String) {
        if (data.string().size() != shape.bytes()) refuse(data.string().size(), "bytes");
        return std::string(data.string());
    }
    try {
        std::vector<double> numbers;
        flatten(data, numbers);
        if (numbers.size() != texels * format.channels) refuse(numbers.size(), "numbers");
        std::string bytes;
        if (format.channel != Channel::Byte) {
            append_numbers(numbers, format.scalar(), bytes);
            return bytes;
        }
        for (const double number : numbers) {
            if (!(number >= 0 && number <= 1))
                fail("the numbers of {} must be from 0 to 1, not {}", name_of(shape.format), number);
            bytes += static_cast<char>(Color::channel(static_cast<float>(number)));
        }
        return bytes;
    } catch (const Misfit& misfit) {
        fail("data{} {}", misfit.path, misfit.problem);
    }
}

std::string_view Textures::key(const auto& paths, FileOptions options) {
    key_ = {options.srgb ? 's' : '-', options.mipmaps ? 'm' : '-'};
    for (const auto& path : paths) (key_ += path) += '\0';
    return key_;
}

Handle<Image> Textures::load(std::span<const std::string_view> paths, FileOptions options) {
    if (const Handle<Image> known = images_.named(key(paths, options), Images::Names::Textures)) return known;
    if (paths.size() != 1 && paths.size() != 6)
        fail("give one path, or six for a cube, not {}", paths.size());
    FromFiles from{.options = options};
    for (const std::string_view path : paths) from.paths.push_back(normalize_path(path));
    from.key = key(from.paths, options);
    if (const Handle<Image> known = images_.named(from.key, Images::Names::Textures)) return known;

    const Handle<Image> handle = read(from);
    std::erase_if(loaded_, [&](const FromFiles& each) {
        return each.key == from.key || !images_.has(each.key, Images::Names::Textures);
    });
    loaded_.push_back(std::move(from));
    return handle;
}

Handle<Image> Textures::read(const FromFiles& from) {
    gpu::TextureShape shape{.format = from.options.srgb ? gpu::Format::Rgba8Srgb : gpu::Format::Rgba8,
                            .dimension = from.paths.size() > 1 ? Dimension::Cube : Dimension::Flat,
                            .layers = static_cast<int>(from.paths.size())};
    std::string texels;
    for (const std::string& path : from.paths) {
        const Pixels pixels = images_.decode(path).pixels;
        if (!texels.empty() && pixels.size != shape.size)
            fail("{}: the faces of a cube must be of one size, and this is {}×{} after {}×{}", path,
                 pixels.size.width, pixels.size.height, shape.size.width, shape.size.height);
        shape.size = pixels.size;
        check_shape(shape);
        texels.append(reinterpret_cast<const char*>(pixels.data.data()), pixels.data.size() * sizeof(Color));
    }
    if (from.options.mipmaps) shape.mips = gpu::full_mips(shape.size);
    auto sheet = std::make_shared<Sheet>(shape, std::move(texels));
    passes_.make_mipmaps(sheet);
    return images_.set_named(from.key, std::move(sheet), Images::Names::Textures);
}

bool Textures::reload(std::string_view path) {
    bool any = false;
    for (const FromFiles& from : loaded_) {
        if (std::ranges::count(from.paths, path) == 0 || !images_.has(from.key, Images::Names::Textures))
            continue;
        read(from);
        any = true;
    }
    return any;
}

gpu::TextureShape Textures::fitted(gpu::TextureShape shape, const Sheet::Recipe& recipe) const {
    if (recipe.screen_scale == 0) return shape;
    const auto scaled = [&](int side) {
        return std::clamp(static_cast<int>(std::lround(static_cast<float>(side) * recipe.screen_scale)), 1,
                          max_image_side);
    };
    shape.size = {scaled(screen_.width), scaled(screen_.height)};
    if (recipe.mipmaps) shape.mips = gpu::full_mips(shape.size);
    return shape;
}

std::shared_ptr<Sheet> Textures::make_target(const gpu::TextureShape& shape,
                                             const Sheet::Recipe& recipe) const {
    auto sheet = std::make_shared<Sheet>(fitted(shape, recipe));
    sheet->recipe = recipe;
    const auto ratio = [](int ours, int screen) {
        return static_cast<float>(ours) / static_cast<float>(screen);
    };
    if (recipe.screen_scale > 0)
        sheet->units = Affine::scaling({ratio(sheet->size().width, screen_.width),
                                        ratio(sheet->size().height, screen_.height)}) *
                       units_;
    return sheet;
}

void Textures::fit_screen(Size size, const Affine& game_to_pixels) {
    if (size == screen_ && game_to_pixels == units_) return;
    screen_ = size;
    units_ = game_to_pixels;
    images_.replace_sheets([&](const Sheet& old) {
        return old.recipe.screen_scale > 0 ? make_target(old.shape(), old.recipe) : nullptr;
    });
}

} // namespace molt
