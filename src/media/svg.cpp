#include "core/error.h"
#include "core/utf8.h"
#include "media/bytes.h"
#include "media/formats.h"
#include "media/modules.h"

#include <algorithm>
#include <cmath>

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
        if (svg_module().gunzip(bytes.data(), bytes.size(), text.data(), size)) return text;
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

class SvgImage final : public VectorImage {
public:
    explicit SvgImage(std::string_view bytes) : module_(svg_module()), svg_(nullptr, module_.close) {
        double width = 0, height = 0;
        MoltSvgError error{};
        svg_.reset(module_.open(bytes.data(), bytes.size(), &width, &height, &error));
        if (!svg_) fail_parse(error.text);
        if (!(width > 0 && height > 0)) fail("invalid SVG: its size is {}x{}", width, height);
        own_size_ = checked_size("SVG", whole_pixels(width), whole_pixels(height));
    }

    [[nodiscard]] Size own_size() const { return own_size_; }

    [[nodiscard]] Pixels rasterize(Size size) const override {
        if (size.empty() || std::max(size.width, size.height) > max_image_side)
            fail("can't draw an SVG at {}x{} pixels; a side is from 1 to {}", size.width, size.height,
                 max_image_side);
        Pixels pixels(size);
        MoltSvgError error{};
        if (!module_.draw(svg_.get(), size.width, size.height,
                          reinterpret_cast<std::uint8_t*>(pixels.data.data()), &error))
            fail("can't draw the SVG: {}", std::string_view(error.text));
        return pixels;
    }

private:
    const MoltSvgModule& module_;
    std::unique_ptr<MoltSvg, decltype(MoltSvgModule::close)> svg_;
    Size own_size_;
};

} // namespace

std::optional<DecodedImage> decode_svg(std::string_view bytes) {
    std::string unpacked;
    if (bytes.starts_with("\x1f\x8b")) {
        unpacked = gunzip(bytes);
        bytes = unpacked;
    }
    if (!is_svg(decode_text_file(bytes))) return std::nullopt;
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
