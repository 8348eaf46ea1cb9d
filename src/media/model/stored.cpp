#include "media/model/stored.h"

#include "core/error.h"
#include "core/hash.h"
#include "media/image.h"
#include "media/model/import.h"

#include <optional>
#include <utility>

namespace molt::models {
namespace {

/// A packed `Stored` follows it.
constexpr std::string_view first_line = "molt model 1\n";

std::string stored_path(std::string_view path) {
    return fmt(".molt/models/{}.bin", path);
}

std::optional<std::string> read_if_there(ReadFile read_file, const std::string& path) try {
    return read_file(path);
} catch (const Error&) {
    return std::nullopt;
}

/// A browser can draw only the SVGs that it has seen as files. A broken image stays, to fail as it would
/// have.
void rasterize_if_svg(ImageSource& image) try {
    if (const DecodedImage decoded = decode_image(image.bytes); decoded.vector)
        image.bytes = encode_png(decoded.pixels);
} catch (const Error&) {
    return;
}

/// A GLB is mostly its textures, and would otherwise be downloaded twice.
void leave_out_copies(Stored& stored, const std::vector<std::string>& inputs) {
    const auto narrow = [](auto number) { return static_cast<std::uint32_t>(number); };
    for (std::size_t image = 0; image < stored.imported.images.size(); ++image) {
        std::string& bytes = stored.imported.images[image].bytes;
        for (std::size_t input = 0; input < inputs.size() && !bytes.empty(); ++input) {
            const std::size_t start = inputs[input].find(bytes);
            if (start == std::string::npos) continue;
            stored.excerpts.push_back({narrow(image), narrow(input), narrow(start), narrow(bytes.size())});
            bytes.clear();
        }
    }
}

} // namespace

StoredFile store(std::string_view path, ReadFile read_file) {
    Stored stored;
    std::vector<std::string> inputs;
    const auto read_and_note = [&](const std::string& name) {
        stored.inputs.push_back({name});
        inputs.emplace_back();
        inputs.back() = read_file(name);
        stored.inputs.back() = {name, true, stable_hash(inputs.back())};
        return inputs.back();
    };
    try {
        stored.imported = import_model(path, read_and_note(std::string(path)), read_and_note);
    } catch (const Error& error) {
        stored.failure = error.what();
    }
    for (ImageSource& image : stored.imported.images) rasterize_if_svg(image);
    leave_out_copies(stored, inputs);
    return {stored_path(path), std::string(first_line) + pack(stored), stored.failure};
}

Imported read_stored(std::string_view path, std::string content, ReadFile read_file) {
    const std::optional<std::string> file = read_if_there(read_file, stored_path(path));
    if (!file) fail("a browser can't import models, and `molt pack --web` hasn't prepared this one");
    if (!file->starts_with(first_line))
        fail("it was prepared by another version of Molt; pack the game again");
    Stored stored = unpack_stored(std::string_view(*file).substr(first_line.size()));

    std::vector<std::string> inputs;
    for (const Stored::Input& input : stored.inputs) {
        std::optional<std::string> now =
            inputs.empty() ? std::exchange(content, "") : read_if_there(read_file, input.path);
        if (now ? !input.found || stable_hash(*now) != input.hash : input.found)
            fail(
                "a browser can't import models, and {} has changed since `molt pack --web` prepared this one",
                input.path);
        inputs.push_back(std::move(now).value_or(""));
    }
    if (!stored.failure.empty()) throw Error(stored.failure);

    for (const auto [image, input, start, size] : stored.excerpts) {
        if (image >= stored.imported.images.size() || input >= inputs.size() || start > inputs[input].size())
            fail("{} is damaged; pack the game again", stored_path(path));
        stored.imported.images[image].bytes = inputs[input].substr(start, size);
    }
    return std::move(stored.imported);
}

} // namespace molt::models
