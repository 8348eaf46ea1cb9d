#pragma once

// Viewport, Plane and Sprite.

#include "rgss/api/classes.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/scene/graphics.h"
#include "rgss/scene/sprite.h"
#include "rgss/scene/viewport.h"

namespace molt::rgss {

template <>
struct Class<Sprite> {
    using Parent = Node;
    static constexpr std::string_view name = "Sprite", doc = "A part of a bitmap, at a place.";
};

template <>
struct Class<Plane> {
    using Parent = Node;
    static constexpr std::string_view name = "Plane", doc = "A bitmap that repeats without end.";
};

namespace drawable {

template <class T, auto member>
void plain(auto& api, std::string_view name, std::string_view doc) {
    using Value = std::remove_cvref_t<decltype(std::declval<T>().*member)>;
    api.property(
        name, doc, [](Runtime&, T& self) { return self.*member; },
        [](Runtime&, T& self, Value value) { self.*member = std::move(value); });
}

template <class T, auto member>
void byte(auto& api, std::string_view name, std::string_view doc) {
    api.property(
        name, doc, [](Runtime&, T& self) { return self.*member; },
        [](Runtime&, T& self, int value) { self.*member = std::clamp(value, 0, 255); });
}

/// An object that is the owner's own, and takes the value of one that is assigned.
template <class T, auto member>
void owned(auto& api, std::string_view name, std::string_view doc) {
    using Value = std::remove_cvref_t<decltype(*(std::declval<T>().*member))>;
    api.property(
        name, doc, [](Runtime&, T& self) { return self.*member; },
        [](Runtime&, T& self, Value& given) { (self.*member)->value = given.value; });
}

/// Games ask for it after disposing of its holder, to dispose of it too.
template <class T>
inline constexpr auto bitmap_of = [](Runtime&, const Ptr<T>& self) { return self->bitmap; };

template <class T>
void tinted(auto& api) {
    api.acts("initialize_copy(other)", "For dup and clone.",
             [](Runtime&, const Ptr<T>& self, T& other) { self->copy(other); });
    owned<T, &T::tone>(api, "tone", "Shifts its colours.");
    owned<T, &T::color>(api, "color", "Mixed in after the tone, by its alpha.");
}

template <class T>
void flashing(auto& api) {
    api.acts("flash(color, duration)",
             "Starts a colour that fades over that many updates. Nil hides it for as long.",
             [](Runtime&, T& self, const Ptr<ColorValue>& color, int duration) {
                 self.flash.start(color, duration);
             });
}

/// What a sprite and a plane have in common.
template <class T>
void pictured(auto& api) {
    api.template methods_of<T>();
    api.acts("initialize(viewport = nil)", "Starts with no bitmap.",
             [](Runtime&, const Ptr<T>& self, const std::optional<Ptr<Viewport>>& viewport) {
                 self->start(viewport.value_or(nullptr));
             });
    api.reads("viewport() -> viewport", "The viewport that it is in, or nil.",
              [](Runtime&, T& self) { return viewport_of(self); });
    if (api.version() >= 2)
        api.acts("viewport=(viewport)", "Moves it to another viewport, or with nil to the screen.",
                 [](Runtime&, T& self, const Ptr<Viewport>& viewport) { self.set_parent(viewport); });
    plain<T, &T::ox>(api, "ox", "Its origin, from the left.");
    plain<T, &T::oy>(api, "oy", "Its origin, from the top.");
    plain<T, &T::zoom_x>(api, "zoom_x", "Its stretch across.");
    plain<T, &T::zoom_y>(api, "zoom_y", "Its stretch down.");
    byte<T, &T::opacity>(api, "opacity", "From 0 to 255.");
    plain<T, &T::blend_type>(api, "blend_type",
                             "0 covers what is under it, 1 adds to that, and 2 subtracts.");
    tinted<T>(api);
}

void viewport(auto& api) {
    api.template methods_of<Viewport>();
    const auto from_numbers = [](Runtime&, const Ptr<Viewport>& self, int x, int y, int width, int height) {
        self->open({x, y, width, height});
    };
    const auto from_rect = [](Runtime&, const Ptr<Viewport>& self, RectValue& rect) {
        self->open(rect.value);
    };
    if (api.version() < 3)
        api.acts("initialize(x, y, width, height) | initialize(rect)", "At that place on the screen.",
                 from_numbers, from_rect);
    else
        api.acts("initialize(x, y, width, height) | initialize(rect) | initialize()",
                 "At that place on the screen, or over all of it.", from_numbers, from_rect,
                 [](Runtime& r, const Ptr<Viewport>& self) {
                     const Size size = r.part<Graphics>().size();
                     self->open({0, 0, size.width, size.height});
                 });
    api.acts("update()", "Moves its flash on.", [](Runtime&, Viewport& self) { self.flash.update(); });
    owned<Viewport, &Viewport::rect>(api, "rect", "Where it is on the screen.");
    plain<Viewport, &Viewport::ox>(api, "ox", "Scrolls its children to the left.");
    plain<Viewport, &Viewport::oy>(api, "oy", "Scrolls its children up.");
    tinted<Viewport>(api);
    flashing<Viewport>(api);
}

void sprite(auto& api) {
    pictured<Sprite>(api);
    flashing<Sprite>(api);
    api.acts("update()", "Moves its flash and its wave on.", [](Runtime&, Sprite& self) { self.update(); });
    api.property("bitmap", "What it shows. Another one resets src_rect.", bitmap_of<Sprite>,
                 [](Runtime&, Sprite& self, Ptr<Bitmap> bitmap) { self.set_bitmap(std::move(bitmap)); });
    owned<Sprite, &Sprite::src_rect>(api, "src_rect", "The part of the bitmap that it shows.");
    plain<Sprite, &Sprite::x>(api, "x", "Where its origin is, from the left.");
    plain<Sprite, &Sprite::y>(api, "y", "Where its origin is, from the top.");
    plain<Sprite, &Sprite::angle>(api, "angle", "In degrees, anticlockwise about its origin.");
    plain<Sprite, &Sprite::mirror>(api, "mirror", "Whether left and right are swapped.");
    plain<Sprite, &Sprite::bush_depth>(api, "bush_depth", "How many of its lowest rows are half hidden.");
    if (api.version() < 2) return;

    byte<Sprite, &Sprite::bush_opacity>(api, "bush_opacity", "Of the rows in the bush, from 0 to 255.");
    plain<Sprite, &Sprite::wave_amp>(api, "wave_amp", "How far its wave shifts it sideways, in pixels.");
    plain<Sprite, &Sprite::wave_length>(api, "wave_length", "From crest to crest, in pixels.");
    plain<Sprite, &Sprite::wave_speed>(api, "wave_speed",
                                       "An update adds this, over wave_length, to the phase.");
    plain<Sprite, &Sprite::wave_phase>(api, "wave_phase", "Of its top row, in degrees.");
    api.reads("width() -> width", "Of src_rect.",
              [](Runtime&, Sprite& self) { return self.src_rect->value.width; });
    api.reads("height() -> height", "Of src_rect.",
              [](Runtime&, Sprite& self) { return self.src_rect->value.height; });
}

} // namespace drawable

void declare_sprites(auto& api) {
    drawable::viewport(api);
    drawable::pictured<Plane>(api);
    api.property("bitmap", "What it repeats.", drawable::bitmap_of<Plane>,
                 [](Runtime&, Plane& self, Ptr<Bitmap> bitmap) { self.bitmap = std::move(bitmap); });
    drawable::sprite(api);
}

} // namespace molt::rgss
