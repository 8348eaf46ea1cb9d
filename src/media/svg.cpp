#include "core/apart.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/utf8.h"
#include "media/bytes.h"
#include "media/formats.h"
#include "media/modules.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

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

/// Whether it is a short list of shapes, whose cost is at most their number times the area. It errs towards
/// no. Filters and text count too because librsvg starts threads for them, which a later run apart would
/// lack.
bool is_plain(std::string_view bytes) {
    constexpr std::size_t longest = 256 << 10;
    constexpr auto marks = std::to_array<std::string_view>(
        {"<use",    ":use",    "<text",   ":text", "filter", "<image",   ":image",
         "pattern", "<marker", ":marker", "<mask", ":mask",  "clipPath", "dasharray",
         "include", "ENTITY",  "data:",   "&#",    "\\",     {"\0", 1}});
    if (bytes.size() > longest) return false;
    return std::ranges::none_of(marks, [&](std::string_view mark) {
        const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
        return !std::ranges::search(bytes, mark, {}, lower, lower).empty();
    });
}

/// A plain drawing is kept parsed, and drawn in place. Any other is parsed and drawn apart, each time.
class SvgImage final : public VectorImage {
public:
    explicit SvgImage(std::string_view bytes) : module_(svg_module()), svg_(nullptr, module_.close) {
        Sides sides{};
        if (!can_run_apart || is_plain(bytes)) {
            run_in_place([&] { svg_ = open(bytes, sides); });
            elements_ = static_cast<std::uint64_t>(std::ranges::count(bytes, '<'));
        } else {
            bytes_ = bytes;
            const std::string measured = run_apart("reading the SVG", allowance(0), [&] {
                static_cast<void>(open(bytes, sides));
                return std::string(reinterpret_cast<const char*>(sides.data()), sizeof sides);
            });
            std::memcpy(sides.data(), measured.data(), sizeof sides);
        }
        const auto [width, height] = sides;
        if (!(width > 0 && height > 0)) fail("invalid SVG: its size is {}x{}", width, height);
        own_size_ = checked_size("SVG", whole_pixels(width), whole_pixels(height));
    }
    SvgImage(const SvgImage&) = delete;
    SvgImage& operator=(const SvgImage&) = delete;
    ~SvgImage() override {
        run_in_place([&] { svg_.reset(); });
    }

    [[nodiscard]] Size own_size() const { return own_size_; }

    [[nodiscard]] Pixels rasterize(Size size) const override {
        if (size.empty() || std::max(size.width, size.height) > max_image_side)
            fail("can't draw an SVG at {}x{} pixels; a side is from 1 to {}", size.width, size.height,
                 max_image_side);
        constexpr std::uint64_t most_painted_in_place = 1 << 28;
        const std::size_t area = static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
        check_memory(area * sizeof(Color));
        if (!can_run_apart || (svg_ && elements_ * area <= most_painted_in_place)) {
            Pixels pixels(size);
            run_in_place([&] { draw(svg_.get(), size, pixels.data.data()); });
            return pixels;
        }
        const std::string drawn = run_apart("drawing the SVG", allowance(area), [&] {
            Sides sides{};
            std::string rgba(area * sizeof(Color), '\0');
            draw(svg_ ? svg_.get() : open(bytes_, sides).get(), size, rgba.data());
            return rgba;
        });
        Pixels pixels(size);
        std::memcpy(static_cast<void*>(pixels.data.data()), drawn.data(), area * sizeof(Color));
        return pixels;
    }

private:
    using Parsed = std::unique_ptr<MoltSvg, decltype(MoltSvgModule::close)>;
    using Sides = std::array<double, 2>;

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

    const MoltSvgModule& module_;
    Parsed svg_;
    std::uint64_t elements_ = 0; ///< Of a plain drawing; a little too many.
    std::string bytes_;          ///< Of any other.
    Size own_size_;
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
    auto image = std::make_unique<SvgImage>(bytes);
    Pixels pixels = image->rasterize(image->own_size());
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
