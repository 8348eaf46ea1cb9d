#include "draw/text/typesetter.h"

#include "core/error.h"
#include "draw/text/compositor.h"
#include "draw/text/layout_cache.h"
#include "draw/text/raster.h"

namespace molt {
namespace {

/// In bytes. Laying text out takes up to a hundred times as much.
constexpr std::size_t longest_text = 4 << 20;

/// In bytes. The working buffers aren't kept after a longer text.
constexpr std::size_t longest_usual_text = 64 << 10;

/// In bytes. Longer text is stored at first sight, since laying it out again would cost far more.
constexpr std::size_t longest_cheap_text = 256;

template <class... Values>
void append_bytes(std::string& key, const Values&... values) {
    std::array<char, (sizeof values + ...)> bytes{};
    char* out = bytes.data();
    ((out = std::copy_n(reinterpret_cast<const char*>(&values), sizeof values, out)), ...);
    key.append(bytes.data(), bytes.size());
}

} // namespace

struct Typesetter::Parts {
    Parts(const Log& log, std::optional<FontSearch> search) : fallback(log, std::move(search)) {}

    Fallback fallback;
    std::optional<Compositor> compositor;
    LayoutCache cache;
    std::string key;
};

Typesetter::Typesetter(const Log& log) : parts_(std::make_unique<Parts>(log, std::nullopt)) {}

Typesetter::Typesetter(const Log& log, FontSearch search)
    : parts_(std::make_unique<Parts>(log, std::move(search))) {}

Typesetter::~Typesetter() = default;

std::shared_ptr<Face> Typesetter::open(std::string bytes) {
    return parts_->fallback.open(std::move(bytes));
}

const std::shared_ptr<Face>& Typesetter::sans() {
    return parts_->fallback.sans();
}

const std::shared_ptr<Face>& Typesetter::mono() {
    return parts_->fallback.mono();
}

const TextLayout& Typesetter::layout(std::string_view text, FaceList faces, const TextStyle& style) {
    if (text.size() > longest_text)
        fail("the text is {} bytes long; the most is {}", text.size(), longest_text);
    auto& [fallback, compositor, cache, key] = *parts_;

    // A layout points only at `faces` and at the fallback's own, which last. Ids are never reused, so
    // one that points at a closed face is never found again.
    key.clear();
    append_bytes(key, style.size, style.wrap, style.align, style.line_height, faces.size());
    for (const auto& face : faces) append_bytes(key, face->id());
    key += text;
    if (const TextLayout* const known = cache.find(key)) return *known;

    if (!compositor) compositor.emplace(fallback);
    const TextLayout& composed = compositor->compose(text, faces, style);
    if (text.size() <= longest_cheap_text && !cache.recurs(key)) return composed;
    const TextLayout& layout = cache.store(key, composed);
    if (text.size() > longest_usual_text) compositor.reset();
    return layout;
}

void Typesetter::end_frame() {
    parts_->cache.end_frame();
}

GlyphImage Typesetter::rasterize(Face& face, std::uint32_t index, float pixels_per_em, float shift) {
    return rasterize_glyph(face, index, pixels_per_em, shift);
}

std::uint32_t Typesetter::id(const Face& face) {
    return face.id();
}

} // namespace molt
