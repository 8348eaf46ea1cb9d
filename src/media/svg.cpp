#include "core/apart.h"
#include "core/bytes.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/utf8.h"
#include "media/formats.h"
#include "media/modules.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#ifdef __linux__
#include <dlfcn.h>
#include <future>
#endif

namespace molt {
namespace {

constexpr std::size_t max_unpacked_mebibytes = 64;
constexpr std::string_view xml_space = " \t\r\n";

/// What follows the first `mark`, or "" if there is none.
std::string_view after(std::string_view text, std::string_view mark) {
    const std::size_t at = text.find(mark);
    return at == std::string_view::npos ? "" : text.substr(at + mark.size());
}

std::string_view skip_space(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(xml_space), text.size()));
}

/// Whether the doctype, or else the first element, is named svg.
bool is_svg(std::string_view text) {
    text = skip_space(text);
    while (text.starts_with("<?") || text.starts_with("<!--"))
        text = skip_space(after(text, text.starts_with("<?") ? "?>" : "-->"));
    if (!text.starts_with('<')) return false;
    text = skip_space(after(text, text.starts_with("<!DOCTYPE") ? "DOCTYPE" : "<"));
    const std::string_view name = text.substr(0, text.find_first_of(" \t\r\n/>["));
    return name == "svg" || name.ends_with(":svg");
}

/// librsvg would do this itself, but with no limit.
std::string gunzip(std::string_view bytes) {
    // The last four bytes state the unpacked size. In a truncated file they are anything.
    const std::size_t size = bytes.size() < 4 ? 0 : little_endian(bytes.substr(bytes.size() - 4));
    if (size != 0 && size <= max_unpacked_mebibytes << 20) {
        std::string text(size, '\0');
        const MoltSvgModule& module = svg_module();
        bool whole = false;
        run_in_place([&] { whole = module.gunzip(bytes.data(), bytes.size(), text.data(), size); });
        if (whole) return text;
    }
    fail("the gzipped file is truncated or corrupt, or unpacks to over {} MiB", max_unpacked_mebibytes);
}

/// librsvg says "XML parse error: Error domain 1 code 76 on line 3 column 7 of data: CAUSE".
[[noreturn]] void fail_parse(std::string_view message) {
    message = message.substr(0, message.find_last_not_of(xml_space) + 1);
    const std::string_view line = after(message, " on line "), cause = after(line, ": ");
    if (cause.empty()) fail("invalid SVG: {}", message);
    fail("invalid SVG at line {}: {}", line.substr(0, line.find(' ')), cause.substr(0, cause.find('\n')));
}

/// At least 1, and small enough to be an integer.
std::int64_t whole_pixels(double length) {
    return std::llround(std::clamp(length, 1.0, 1e15));
}

using Sides = std::array<double, 2>;

Size size_of(Sides sides) {
    const auto [width, height] = sides;
    if (!(width > 0 && height > 0)) fail("invalid SVG: its size is {}x{}", width, height);
    return checked_size("SVG", whole_pixels(width), whole_pixels(height));
}

std::size_t area_of(Size size) {
    return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
}

Pixels pixels_of(std::string_view rgba, Size size) {
    Pixels pixels(size);
    std::memcpy(static_cast<void*>(pixels.data.data()), rgba.data(), area_of(size) * sizeof(Color));
    return pixels;
}

/// In lower case, and without what editors put in every drawing, which only looks as if it had a cost.
std::string searchable(std::string_view bytes) {
    constexpr auto idle = std::to_array<std::string_view>(
        {"dasharray:none", "dasharray=\"none\"", "filter:none", "interpolation-filters", "&#10;"});
    std::string text(bytes);
    for (char& c : text)
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    for (const std::string_view words : idle)
        for (std::size_t at = 0; (at = text.find(words, at)) != std::string::npos;)
            text.replace(at, words.size(), words.size(), ' ');
    return text;
}

/// A path's parts may all cross each other, so its cost goes by the square of its length, or worse.
bool has_long_paths(std::string_view bytes) {
    constexpr std::uint64_t longest_alone = 16 << 10;
    std::uint64_t squares = 0;
    while (!bytes.empty()) {
        const std::size_t length = std::min(bytes.find('<', 1), bytes.size());
        squares += std::uint64_t{length} * length;
        bytes.remove_prefix(length);
    }
    return squares > longest_alone * longest_alone;
}

/// Whether it is a short list of shapes, whose cost is at most their number times the area. It errs towards
/// no. Filters and text count too because librsvg starts threads for them, which a later run apart would
/// lack.
bool is_plain(std::string_view bytes) {
    constexpr std::size_t longest = 256 << 10;
    constexpr auto marks = std::to_array<std::string_view>(
        {"<use",    ":use",    "<text",   ":text", "filter", "<image",   ":image",
         "pattern", "<marker", ":marker", "<mask", ":mask",  "clippath", "dasharray",
         "include", "entity",  "data:",   "&#",    "\\",     {"\0", 1}});
    if (bytes.size() > longest || has_long_paths(bytes)) return false;
    const std::string text = searchable(bytes);
    return std::ranges::none_of(marks,
                                [&](std::string_view mark) { return text.find(mark) != std::string::npos; });
}

/// Lists the system's fonts here, once. Each copy would do so again, and a first listing can outlast its
/// allowance. It starts no thread.
void list_fonts() {
#ifdef __linux__
    const std::unique_ptr<void, int (*)(void*)> loaded(dlopen("libfontconfig.so.1", RTLD_LAZY | RTLD_NOLOAD),
                                                       dlclose);
    if (void* const start = loaded ? dlsym(loaded.get(), "FcInit") : nullptr)
        reinterpret_cast<int (*)()>(start)();
#endif
}

/// Pango has a helper thread for each thread that has used it, as a toolkit in this process may have. A copy
/// would wait for that helper for ever, so it works on a new thread.
std::string run_svg_apart(Allowance allowance, FunctionRef<std::string()> work) {
#ifdef __linux__
    return run_apart("drawing the SVG", allowance,
                     [&] { return std::async(std::launch::async, work).get(); });
#else
    return run_apart("drawing the SVG", allowance, work);
#endif
}

/// A plain drawing is kept parsed, and drawn in place. Any other is parsed and drawn apart, each time.
class SvgImage final : public VectorImage {
public:
    SvgImage(std::string_view bytes, Pixels& at_own_size)
        : module_(svg_module()), svg_(nullptr, module_.close) {
        // In pixels. A copy costs more than a small drawing does, so the one that measures it draws it too.
        constexpr std::size_t most_drawn_at_once = 1 << 19;
        Sides sides{};
        std::string drawn;
        if (!can_run_apart || is_plain(bytes)) {
            run_in_place([&] { svg_ = open(bytes, sides); });
            elements_ = static_cast<std::uint64_t>(std::ranges::count(bytes, '<')) + bytes.size() / 64;
        } else {
            bytes_ = bytes;
            prepare_copies();
            drawn = run_svg_apart(allowance(0), [&] {
                const Parsed svg = open(bytes, sides);
                const Size size = size_of(sides);
                return (area_of(size) <= most_drawn_at_once ? rgba_of(svg.get(), size) : "") +
                       std::string(reinterpret_cast<const char*>(sides.data()), sizeof sides);
            });
            std::memcpy(sides.data(), &drawn[drawn.size() - sizeof sides], sizeof sides);
        }
        const Size size = size_of(sides);
        at_own_size = drawn.size() > sizeof sides ? pixels_of(drawn, size) : rasterize(size);
    }
    SvgImage(const SvgImage&) = delete;
    SvgImage& operator=(const SvgImage&) = delete;
    ~SvgImage() override {
        run_in_place([&] { svg_.reset(); });
    }

    [[nodiscard]] Pixels rasterize(Size size) const override {
        if (size.empty() || std::max(size.width, size.height) > max_image_side)
            fail("can't draw an SVG at {}x{} pixels; a side is from 1 to {}", size.width, size.height,
                 max_image_side);
        constexpr std::uint64_t most_painted_in_place = 1 << 28;
        const std::size_t area = area_of(size);
        check_memory(area * sizeof(Color));
        if (!can_run_apart || (svg_ && elements_ * area <= most_painted_in_place)) {
            Pixels pixels(size);
            run_in_place([&] { draw(svg_.get(), size, pixels.data.data()); });
            return pixels;
        }
        const std::string drawn = run_svg_apart(allowance(area), [&] {
            Sides sides{};
            return rgba_of(svg_ ? svg_.get() : open(bytes_, sides).get(), size);
        });
        return pixels_of(drawn, size);
    }

private:
    using Parsed = std::unique_ptr<MoltSvg, decltype(MoltSvgModule::close)>;

    /// Does here what each copy would otherwise start with.
    void prepare_copies() const {
        run_in_place([&] {
            [[maybe_unused]] static const bool warm = [&] {
                Sides sides{};
                return !rgba_of(open("<svg width='1' height='1'><path d='M0 0h1v1'/></svg>", sides).get(),
                                {1, 1})
                            .empty();
            }();
            if (bytes_.find("<text") != std::string::npos || bytes_.find(":text") != std::string::npos)
                list_fonts();
        });
    }

    [[nodiscard]] Allowance allowance(std::size_t area) const {
        const std::size_t units = (area + bytes_.size()) >> 20; // of about a million pixels or bytes
        return {.seconds = 5 + static_cast<double>(units) / 2, .mebibytes = 512 + 64 * units};
    }

    [[nodiscard]] Parsed open(std::string_view bytes, Sides& sides) const {
        MoltSvgError error{};
        Parsed svg(module_.open(bytes.data(), bytes.size(), sides.data(), &sides[1], &error), module_.close);
        if (!svg) fail_parse(error.text);
        return svg;
    }

    void draw(MoltSvg* svg, Size size, void* rgba) const {
        MoltSvgError error{};
        if (!module_.draw(svg, size.width, size.height, static_cast<std::uint8_t*>(rgba), &error))
            fail("can't draw the SVG: {}", std::string_view(error.text));
    }

    [[nodiscard]] std::string rgba_of(MoltSvg* svg, Size size) const {
        std::string rgba(area_of(size) * sizeof(Color), '\0');
        draw(svg, size, rgba.data());
        return rgba;
    }

    const MoltSvgModule& module_;
    Parsed svg_;
    std::uint64_t elements_ = 0; ///< Of a plain drawing, with a long one counted as several.
    std::string bytes_;          ///< Of any other.
};

} // namespace

std::optional<DecodedImage> decode_svg(std::string_view bytes) {
    std::string unpacked;
    if (bytes.starts_with("\x1f\x8b")) {
        unpacked = gunzip(bytes);
        bytes = unpacked;
    }
    if (!is_svg(decode_text_file(bytes.substr(0, max_unpacked_mebibytes << 20)))) return std::nullopt;
    if (bytes.size() > max_unpacked_mebibytes << 20)
        fail("an SVG can have at most {} MiB", max_unpacked_mebibytes);
    // The XML parser gets the bytes as they came, since the prolog names their encoding.
    Pixels pixels;
    auto image = std::make_unique<SvgImage>(bytes, pixels);
    return DecodedImage{std::move(pixels), std::move(image)};
}

std::string svg_problem() {
    try {
        svg_module();
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace molt
