#include "tools/testing/goldens.h"

#include "core/error.h"
#include "files/disk.h"
#include "files/path.h"
#include "media/difference.h"
#include "media/image.h"

namespace molt::tools {
namespace {

struct Mismatch {
    std::string problem;
    std::optional<Pixels> picture; ///< The golden in dim grey, and in red what differs.
};

std::optional<Mismatch> compare(const Pixels& frame, const Pixels& golden,
                                const api::ScreenOptions& options) {
    if (frame.size != golden.size)
        return Mismatch{fmt("is {}x{}, and the screen is {}x{}", golden.size.width, golden.size.height,
                            frame.size.width, frame.size.height)};
    Pixels picture(frame.size);
    std::size_t count = 0;
    int worst = 0;
    for (std::size_t i = 0; i < frame.data.size(); ++i) {
        const Color expected = golden.data[i];
        const int levels = levels_apart(frame.data[i], expected);
        const auto dim = static_cast<std::uint8_t>((expected.r + expected.g + expected.b) / 9);
        picture.data[i] = levels > options.tolerance ? Color::rgb(0xff0000) : Color{dim, dim, dim};
        count += levels > options.tolerance ? 1 : 0;
        worst = std::max(worst, levels);
    }
    if (static_cast<double>(count) <= options.outliers * static_cast<double>(frame.data.size()))
        return std::nullopt;
    return Mismatch{fmt("differs from the screen in {} of {} pixels, by up to {} levels", count,
                        frame.data.size(), worst),
                    std::move(picture)};
}

std::optional<Mismatch> compare(const Pixels& frame, const std::filesystem::path& file,
                                const api::ScreenOptions& options) {
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return Mismatch{"is missing"};
    try {
        return compare(frame, decode_image(read_file(file)).pixels, options);
    } catch (const Error& error) {
        return Mismatch{fmt("can't be read: {}", error.what())};
    }
}

std::string stem_of(std::string_view name) {
    std::string stem = normalize_path(name);
    if (stem.ends_with(".png")) stem.resize(stem.size() - 4);
    if (stem.empty()) fail("a golden needs a name, such as \"title\"");
    return stem;
}

} // namespace

std::optional<std::string> Goldens::check(const Pixels& frame, std::string_view name,
                                          const api::ScreenOptions& options) {
    const std::string stem = stem_of(name);
    std::string golden = fmt("tests/golden/{}.png", stem);
    const std::string actual = fmt("tests/failures/{}.actual.png", stem),
                      difference = fmt("tests/failures/{}.difference.png", stem);
    const auto file = [&](const std::string& path) { return confine(game_, path, "the game folder"); };

    const std::optional<Mismatch> mismatch = compare(frame, file(golden), options);
    // Two tests that give one name to different pictures must not take turns to overwrite it.
    const bool first = checked_.insert(stem).second;
    if (std::error_code ignored; first || mismatch)
        for (const std::string& path : {actual, difference}) std::filesystem::remove(file(path), ignored);
    if (!mismatch) return std::nullopt;
    if (update_ && first) {
        write_file(file(golden), encode_png(frame));
        return golden;
    }

    std::string message = fmt("{} {}", golden, mismatch->problem);
    try {
        write_file(file(actual), encode_png(frame));
        message += "\n  the screen is in " + actual;
        if (mismatch->picture) {
            write_file(file(difference), encode_png(*mismatch->picture));
            message += ", and what differs is red in " + difference;
        }
    } catch (const Error& error) {
        message += fmt("\n  {}", error.what());
    }
    fail("{}\n  {}", message,
         update_ ? "an earlier check in this run has that name, so give this one another"
                 : "if the screen is right, `molt test --update` makes it the golden");
}

} // namespace molt::tools
