#include "draw/images.h"

#include "core/error.h"
#include "draw/canvas.h"
#include "draw/heading.h"
#include "files/files.h"

#include <bit>

namespace molt {
namespace {

// The first character of a key keeps paths, names and regions apart.
constexpr char file_key = 'f', region_key = 'r';

void show(Image& part, const Image& whole) {
    part.sheet = whole.sheet;
    part.vector = whole.vector;
    const Rect& area = part.area;
    const float width = whole.area.width, height = whole.area.height;
    part.uv = {area.x / width, area.y / height, (area.x + area.width) / width,
               (area.y + area.height) / height};
}

[[gnu::always_inline]] inline Affine place(const Affine& transform, const Placement& placement) {
    Vec2 across = transform.x_axis, down = transform.y_axis;
    if (placement.rotation != 0) {
        const Vec2 way = quick_heading(placement.rotation);
        across = transform.vector(way);
        down = transform.y_axis * way.x - transform.x_axis * way.y;
    }
    return {across * placement.scale.x, down * placement.scale.y, transform.point(placement.position)};
}

} // namespace

Color Image::pixel(int x, int y) const {
    if (sheet->is_target()) fail("a target's pixels are on the GPU, and can't be read at once; use gpu.read");
    const float column = area.x + static_cast<float>(x), row = area.y + static_cast<float>(y);
    // A region may outlive the part of the picture that it showed.
    const float right = std::min(area.x + area.width, static_cast<float>(sheet->size().width));
    const float bottom = std::min(area.y + area.height, static_cast<float>(sheet->size().height));
    if (x < 0 || y < 0 || column >= right || row >= bottom)
        fail("{}, {} is outside the image, which is {}×{} and counts from 0", x, y, area.width, area.height);
    return sheet->pixels().at(static_cast<int>(column), static_cast<int>(row));
}

std::string_view Images::key(char kind, std::string_view name) {
    return key_.assign(1, kind).append(name);
}

DecodedImage Images::decode(std::string_view path) const {
    const std::string bytes = files_.read(path);
    try {
        return decode_image(bytes);
    } catch (const Error& error) {
        fail("{}: {}", path, error.what());
    }
}

void Images::set_picture(Handle<Image> handle, std::shared_ptr<Sheet> sheet,
                         std::shared_ptr<VectorSheets> vector) {
    Image& image = *find(handle);
    const bool may_have_regions = image.sheet != nullptr;
    image.area = PixelRect{0, 0, sheet->size().width, sheet->size().height}.rect();
    if (sheet->recipe.screen_scale > 0) { // as large as the screen in game units, however many pixels that is
        image.area.width /= sheet->units.x_axis.x;
        image.area.height /= sheet->units.y_axis.y;
    }
    image.pivot = {image.area.width / 2, image.area.height / 2};
    image.uv = {0, 0, 1, 1};
    image.sheet = std::move(sheet);
    image.vector = std::move(vector);
    if (!may_have_regions) return;
    cache_.each([&](Handle<Image>, Image& part) {
        if (part.whole == handle) show(part, image);
    });
}

void Images::set_picture(Handle<Image> handle, DecodedImage decoded) {
    auto sheet = std::make_shared<Sheet>(std::move(decoded.pixels));
    auto vector = decoded.vector ? std::make_shared<VectorSheets>(std::move(decoded.vector), sheet) : nullptr;
    set_picture(handle, std::move(sheet), std::move(vector));
}

Handle<Image> Images::load(std::string_view path) {
    if (const Handle<Image> known = cache_.ask(key(file_key, path))) return known;
    const std::string normal = normalize_path(path);
    if (hurry) hurry(normal);
    if (!loaded(normal)) (void)load_unasked(normal);
    return cache_.ask(key(file_key, normal));
}

Handle<Image> Images::loaded(std::string_view path) {
    return cache_.peek(key(file_key, path));
}

Handle<Image> Images::load_unasked(std::string_view path) {
    ++loads;
    return adopt(path, decode(path));
}

Handle<Image> Images::adopt(std::string_view path, DecodedImage decoded) {
    const Handle<Image> handle = cache_.add(key(file_key, path), {});
    find(handle)->idle_seconds = ResourceCache<Image>::seconds_kept + 1;
    set_picture(handle, std::move(decoded));
    return handle;
}

void Images::drop(Handle<Image> handle) {
    const Image* image = find(handle);
    if (image && !image->whole && ResourceCache<Image>::unwanted(*image)) cache_.remove(handle);
}

bool Images::reload(std::string_view path) {
    const Handle<Image> handle = loaded(path);
    if (handle) set_picture(handle, decode(path));
    return static_cast<bool>(handle);
}

Handle<Image> Images::named(std::string_view name, Names names) {
    return cache_.ask(key(static_cast<char>(names), name));
}

bool Images::has(std::string_view name, Names names) {
    return static_cast<bool>(cache_.peek(key(static_cast<char>(names), name)));
}

Handle<Image> Images::set_named(std::string_view name, std::shared_ptr<Sheet> sheet, Names names) {
    Handle<Image> handle = named(name, names);
    if (!handle) handle = cache_.add(key_, {});
    set_picture(handle, std::move(sheet), nullptr);
    return handle;
}

void Images::replace_sheets(FunctionRef<std::shared_ptr<Sheet>(const Sheet&)> replacement) {
    cache_.each([&](Handle<Image> handle, const Image& image) {
        if (image.whole) return;
        if (std::shared_ptr<Sheet> sheet = replacement(*image.sheet))
            set_picture(handle, std::move(sheet), nullptr);
    });
}

Handle<Image> Images::region(Handle<Image> of, Rect area, Vec2 pivot) {
    const Image& outer = *find(of);
    constexpr float slack = 1e-3f; // for sums of fractions, like thirds of the width
    if (area.width <= 0 || area.height <= 0 || area.x < 0 || area.y < 0 ||
        area.x + area.width > outer.area.width + slack || area.y + area.height > outer.area.height + slack)
        fail("a region of {}×{} at {}, {} doesn't fit in the image, which is {}×{}", area.width, area.height,
             area.x, area.y, outer.area.width, outer.area.height);

    struct Identity {
        Handle<Image> whole;
        Rect area;
        Vec2 pivot;
    };
    const Identity identity{outer.whole ? outer.whole : of,
                            {outer.area.x + area.x, outer.area.y + area.y, area.width, area.height},
                            pivot};
    const auto bytes = std::bit_cast<std::array<char, sizeof identity>>(identity);
    if (const Handle<Image> known = cache_.ask(key(region_key, {bytes.data(), bytes.size()}))) return known;

    Image& whole = *find(identity.whole);
    Image part{.area = identity.area, .pivot = pivot, .whole = identity.whole};
    show(part, whole);
    ++whole.holds;
    return cache_.add(key_, std::move(part));
}

void Images::draw(Canvas& canvas, const Image& image, const Placement& placement, Color color) const {
    const std::shared_ptr<Sheet>* sheet = &image.sheet;
    gpu::Filter filter = canvas.filter();
    if (image.vector) [[unlikely]] {
        const Affine placed = place(canvas.transform(), placement);
        sheet = &sheet_at(image, {length(placed.x_axis), length(placed.y_axis)});
        filter = gpu::Filter::Linear;
    }
    // Even nearest filtering reaches outside a region, where a pixel's centre is on the quad's very edge.
    // The quad comes first, so that no sum has to be kept across the calls that it may take.
    Quad& quad = canvas.list().add(*sheet, filter, image.whole ? Quad::Kind::Region : Quad::Kind::Sprite);

    const Affine placed = place(canvas.transform(), placement), to_clip = canvas.pixels_to_clip();
    Vec2 corner = placed.origin - placed.vector(image.pivot);
    if (filter == gpu::Filter::Nearest) corner = corner - Vec2{tie_break, tie_break};
    const auto in_clip = [&](Vec2 p) {
        return Vec2{p.x * to_clip.x_axis.x, p.y * to_clip.y_axis.y} + to_clip.origin;
    };
    quad.corners = {in_clip(corner), in_clip(corner + placed.x_axis * image.area.width),
                    in_clip(corner + placed.y_axis * image.area.height)};
    quad.data = image.uv;
    quad.color = color;
}

bool Images::age() {
    return cache_.age([&](const Image& image) {
        if (image.whole) --find(image.whole)->holds;
    });
}

} // namespace molt
