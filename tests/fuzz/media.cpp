// The parts of the decoders that are Molt's own.

#include "core/error.h"
#include "media/exif.h"
#include "media/formats.h"
#include "media/model/mend.h"
#include "media/model/messages.h"
#include "media/sound/containers.h"
#include "media/sound/loop_tags.h"
#include "media/sound/mp3_frames.h"
#include "media/sound/score.h"
#include "targets.h"

#include <algorithm>

namespace molt::fuzz {

/// A BMP, or else EXIF data.
void image(std::string_view bytes) {
    const Pixels pixels =
        bytes.starts_with("BM") ? decode_bmp(bytes) : apply_exif_orientation(Pixels({3, 2}), bytes);
    const auto [width, height] = pixels.size;
    require(width >= 1 && height >= 1 && std::max(width, height) <= max_image_side &&
                std::ssize(pixels.data) == std::int64_t{width} * height,
            "an image has a size that is allowed, and as many pixels");
}

/// MIDI, or else the containers and tags of the other formats.
void sound(std::string_view bytes) {
    if (bytes.starts_with("MThd")) {
        const Score score = read_score(bytes, 48'000);
        require(std::ranges::is_sorted(score.events, {}, &Score::Event::frame), "events are in order");
        require(score.loop_start >= 0 && score.loop_start <= score.end, "the loop starts within the music");
        return;
    }
    const LoopTags tags = read_loop_tags(bytes);
    require(std::min({tags.start.value_or(0), tags.length.value_or(0), tags.end.value_or(0)}) >= 0,
            "no loop tag is negative");
    static_cast<void>(container_flaw(bytes));
    static_cast<void>(is_rare_wav(bytes));
    const std::optional<Mp3Frames> frames = is_mp3(bytes) ? counted_mp3_frames(bytes) : std::nullopt;
    if (!frames) return;
    static_cast<void>(mp3_padding(frames->bytes));
    const std::optional<Mp3Frames> again = counted_mp3_frames(frames->bytes);
    require(again && again->flaw.empty(), "counted frames are a whole MP3");
}

/// The importer's answer, which is also what a pack for the web holds.
void model(std::string_view bytes) {
    models::Imported imported = models::unpack_stored(bytes).imported;
    models::mend(imported.model, imported.images.size());
    const Model& mended = imported.model;
    for (const Model::Mesh& mesh : mended.meshes)
        for (const std::size_t index : mesh.indices)
            require(index < mesh.positions.size(), "a triangle's corners exist");
    for (int place = 0; const Model::Node& node : mended.nodes)
        require(node.parent < place++, "a node comes after its parent");
    require_no_error("a mended model needs no more",
                     [&] { models::mend(imported.model, imported.images.size()); });
}

} // namespace molt::fuzz
