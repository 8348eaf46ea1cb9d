#include "core/error.h"
#include "core/utf8.h"
#include "media/image.h"
#include "media/model.h"
#include "media/model/formats.h"
#include "media/model/import.h"
#include "media/model/mend.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace molt {
namespace {

using models::ImageSource;

/// Messages quote the file, whose bytes may be anything.
std::string printable(std::string_view message) {
    constexpr std::size_t longest = 600;
    std::string result;
    for (std::size_t at = 0; at < message.size();) {
        if (at >= longest) return result + "...";
        const std::size_t start = at;
        const char32_t character = next_character(message, at);
        result +=
            character < ' ' || character == replacement_character ? "?" : message.substr(start, at - start);
    }
    return result;
}

/// Sets `name` to where it was found. If it is nowhere, the error is that of the first place.
std::string find_image(const ImageSource& source, std::string_view model_path, ReadFile read_file,
                       std::string& name) {
    std::optional<Error> first_error;
    for (const std::string& path : source.paths) {
        try {
            name = models::beside(model_path, path);
            return read_file(name);
        } catch (const Error& error) {
            if (!first_error) first_error = error;
        }
    }
    if (first_error) throw Error(*first_error);
    return source.bytes;
}

/// Normals point out of the surface, which makes a map of them blue on average. Heights are grey.
bool looks_like_normals(const Pixels& pixels) {
    std::int64_t excess = 0;
    for (const Color color : pixels.data) excess += color.b - std::max(color.r, color.g);
    return excess > 32 * std::ssize(pixels.data);
}

Model::Image load_image(const ImageSource& source, std::string_view model_path, ReadFile read_file) {
    Model::Image image{source.name};
    const std::string bytes = find_image(source, model_path, read_file, image.name);
    try {
        image.pixels = decode_image(bytes).pixels;
    } catch (const Error& error) {
        fail("{}: {}", image.name, std::string_view(error.what()));
    }
    if (source.maybe_heights && !looks_like_normals(image.pixels))
        fail("{} is a height map, and only normal maps are supported", image.name);
    return image;
}

void load_images(Model& model, const std::vector<ImageSource>& sources, std::string_view path,
                 ReadFile read_file) {
    std::vector<int> places;
    std::size_t bytes = 0;
    for (const ImageSource& source : sources) {
        try {
            model.images.push_back(load_image(source, path, read_file));
            places.push_back(static_cast<int>(model.images.size()) - 1);
            bytes += model.images.back().pixels.data.size() * sizeof(Color);
        } catch (const Error& error) {
            if (!source.optional) throw;
            model.warnings.push_back(fmt("a texture is left out: {}", std::string_view(error.what())));
            places.push_back(Model::none);
        }
        if (bytes > Model::max_bytes) fail("its images unpack to over {} MiB", Model::max_bytes >> 20);
    }
    for (Model::Material& material : model.materials) {
        // Its factor is white only so as to let the image through.
        const int glow = material.emissive_texture.image;
        if (glow != Model::none && places[glow] == Model::none) material.emissive = glm::vec3(0);
        for (Model::Texture* texture : models::textures_of(material))
            if (texture->image != Model::none) texture->image = places[texture->image];
    }
}

} // namespace

std::string models::beside(std::string_view model_path, const std::string& name) {
    std::string path = is_absolute(name) ? name : folder_of(model_path) + name;
    std::ranges::replace(path, '\\', '/');
    const std::u8string normal = to_path(path).lexically_normal().generic_u8string();
    return {normal.begin(), normal.end()};
}

bool is_model_path(std::string_view path) {
    return std::ranges::count(models::endings, models::ending_of(path)) > 0;
}

Model decode_model(std::string_view path, ReadFile read_file) {
    if (!is_model_path(path)) {
        std::string known;
        for (const std::string_view ending : models::endings)
            known += fmt("{}.{}", known.empty() ? "" : ", ", ending);
        fail("{}: not a model; a model's name ends in one of {}", path, known);
    }
    // Read here, because the error of a missing model names it already.
    std::string content = read_file(std::string(path));
    try {
        auto [model, images] = models::import_model(path, std::move(content), read_file);
        models::mend(model, images.size());
        load_images(model, images, path, read_file);
        for (std::string& warning : model.warnings) warning = fmt("{}: {}", path, printable(warning));
        return std::move(model);
    } catch (const Error& error) {
        fail("{}: {}", path, printable(error.what()));
    }
}

} // namespace molt
