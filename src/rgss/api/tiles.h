#pragma once

// Window and Tilemap, which are both put together from pieces of bitmaps.

#include "rgss/api/sprites.h"
#include "rgss/tilemap/tilemap.h"
#include "rgss/window/window.h"

namespace molt::rgss {

template <>
struct Class<Window> {
    using Parent = Node;
    static constexpr std::string_view name = "Window",
                                      doc = "A frame from a skin, around contents that can scroll.";
};

template <>
struct Class<Tilemap> {
    using Parent = Node;
    static constexpr std::string_view name = "Tilemap",
                                      doc = "A map of tiles, which repeats in all directions.";
};

template <>
struct Class<XpAutotiles> {
    static constexpr std::string_view name = "TilemapAutotiles", doc = "A tilemap's seven autotiles.";
};

template <>
struct Class<VxBitmaps> {
    static constexpr std::string_view name = "Tilemap::BitmapArray",
                                      doc = "A tilemap's A1 to A5, and B to E.";
};

namespace drawable {

/// An object that it refers to. Games ask for one after disposing of its holder, to dispose of it too.
template <class T, auto member>
void shared(auto& api, std::string_view name, std::string_view doc) {
    using Value = std::remove_cvref_t<decltype(std::declval<T>().*member)>;
    api.property(
        name, doc, [](Runtime&, const Ptr<T>& self) { return self.get()->*member; },
        [](Runtime&, T& self, Value value) { self.*member = std::move(value); });
}

template <class T>
void in_viewport(auto& api) {
    api.reads("viewport() -> viewport", "The viewport that it is in, or nil.",
              [](Runtime&, T& self) { return viewport_of(self); });
    if (api.version() >= 2)
        api.acts("viewport=(viewport)", "Moves it to another viewport, or with nil to the screen.",
                 [](Runtime&, T& self, const Ptr<Viewport>& viewport) { self.set_parent(viewport); });
    api.acts("initialize_copy(other)", "For dup and clone.",
             [](Runtime&, const Ptr<T>& self, T& other) { self->copy(other); });
}

void ace_window(auto& api) {
    using Maybe = std::optional<int>;
    api.acts("initialize(x = 0, y = 0, width = 0, height = 0)", "Starts with no skin.",
             [](Runtime&, const Ptr<Window>& self, Maybe x, Maybe y, Maybe width, Maybe height) {
                 self->open(nullptr);
                 self->move({x.value_or(0), y.value_or(0), width.value_or(0), height.value_or(0)});
             });
    api.acts("move(x, y, width, height)", "Sets its place and size at once.",
             [](Runtime&, Window& self, int x, int y, int width, int height) {
                 self.move({x, y, width, height});
             });
    api.reads("open?() -> open", "Whether its openness is 255.",
              [](Runtime&, Window& self) { return self.openness == 255; });
    api.reads("close?() -> closed", "Whether its openness is 0.",
              [](Runtime&, Window& self) { return self.openness == 0; });
    api.property(
        "padding", "Between its edge and its contents. Setting it sets padding_bottom too.",
        [](Runtime&, Window& self) { return self.padding; },
        [](Runtime&, Window& self, int padding) { self.padding = self.padding_bottom = padding; });
    plain<Window, &Window::padding_bottom>(api, "padding_bottom", "The padding below its contents.");
    plain<Window, &Window::arrows_visible>(api, "arrows_visible",
                                           "Whether arrows point to contents out of sight.");
    owned<Window, &Window::tone>(api, "tone", "Shifts its background's colours.");
}

void window(auto& api) {
    api.template methods_of<Window>();
    if (api.version() == 3)
        ace_window(api);
    else
        api.acts("initialize(viewport = nil)", "Starts with no skin and no size.",
                 [](Runtime&, const Ptr<Window>& self, const std::optional<Ptr<Viewport>>& viewport) {
                     self->open(viewport.value_or(nullptr));
                 });
    in_viewport<Window>(api);
    api.acts("update()", "Moves its cursor's blink and its pause sign on.",
             [](Runtime&, Window& self) { self.update(); });
    shared<Window, &Window::skin>(api, "windowskin",
                                  "What its frame, background, cursor and signs come from.");
    shared<Window, &Window::contents>(api, "contents", "What it shows inside its padding.");
    owned<Window, &Window::cursor>(api, "cursor_rect",
                                   "Where its cursor is, from the corner of its contents.");
    plain<Window, &Window::active>(api, "active", "Whether its cursor blinks.");
    api.property(
        "pause", "Whether it shows the sign that waits for a key.",
        [](Runtime&, Window& self) { return self.pause(); },
        [](Runtime&, Window& self, bool pause) { self.set_pause(pause); });
    plain<Window, &Window::x>(api, "x", "Its left edge.");
    plain<Window, &Window::y>(api, "y", "Its top edge.");
    plain<Window, &Window::width>(api, "width", "With its frame.");
    plain<Window, &Window::height>(api, "height", "With its frame.");
    plain<Window, &Window::ox>(api, "ox", "Scrolls its contents to the left.");
    plain<Window, &Window::oy>(api, "oy", "Scrolls its contents up.");
    byte<Window, &Window::opacity>(api, "opacity", "Of its frame and background, from 0 to 255.");
    byte<Window, &Window::back_opacity>(api, "back_opacity", "Of its background, from 0 to 255.");
    byte<Window, &Window::contents_opacity>(api, "contents_opacity",
                                            "Of its contents and cursor, from 0 to 255.");
    if (api.version() == 1)
        plain<Window, &Window::stretch>(api, "stretch",
                                        "Whether its background is stretched, or else tiled.");
    else
        byte<Window, &Window::openness>(api, "openness",
                                        "From 0, shut, to 255. Only then do its contents show.");
}

/// For a tilemap whose list is a `List`.
template <class List>
void bitmap_list(auto& api, std::string_view name, std::string_view doc) {
    api.reads(name, doc, [](Runtime&, const Ptr<Tilemap>& self) {
        return std::static_pointer_cast<List>(self->bitmaps);
    });
    api.template methods_of<List>();
    api.reads("[](index) -> bitmap", "Nil outside the list.", [](Runtime&, List& self, int index) {
        const Ptr<Bitmap>* item = self.find(index);
        return item ? *item : nullptr;
    });
    api.acts(
        "[]=(index, bitmap) -> bitmap", "Does nothing outside the list.",
        [](Runtime&, List& self, int index, const std::variant<Ptr<Bitmap>, std::monostate, Ignored>& given) {
            Ptr<Bitmap>* item = self.find(index);
            if (!item) return Ptr<Bitmap>();
            if (std::holds_alternative<Ignored>(given))
                throw Failure(Failure::Kind::Type, "a tilemap's tiles must be a Bitmap or nil");
            const Ptr<Bitmap>* bitmap = std::get_if<Ptr<Bitmap>>(&given);
            return *item = bitmap ? *bitmap : nullptr;
        });
}

void tilemap(auto& api) {
    api.template methods_of<Tilemap>();
    api.acts("initialize(viewport = nil)", "Starts with no map and no tiles.",
             [](Runtime&, const Ptr<Tilemap>& self, const std::optional<Ptr<Viewport>>& viewport) {
                 self->start(viewport.value_or(nullptr));
             });
    in_viewport<Tilemap>(api);
    api.acts("update()", "Moves its autotiles and flashes on.",
             [](Runtime&, Tilemap& self) { self.update(); });
    shared<Tilemap, &Tilemap::map_data>(api, "map_data", "The tiles' numbers, by column, row and layer.");
    shared<Tilemap, &Tilemap::flash_data>(api, "flash_data",
                                          "A colour to pulse in each cell, as 0xRGB, or 0.");
    plain<Tilemap, &Tilemap::ox>(api, "ox", "Scrolls it to the left.");
    plain<Tilemap, &Tilemap::oy>(api, "oy", "Scrolls it up.");
    if (api.version() == 1) {
        shared<Tilemap, &Tilemap::tileset>(api, "tileset", "The tiles from number 384 on, eight to a row.");
        shared<Tilemap, &Tilemap::flags>(api, "priorities",
                                         "For each tile, how many rows forward it stands, up to 5.");
        bitmap_list<XpAutotiles>(api, "autotiles() -> bitmaps", "The tiles below number 384.");
        return;
    }
    shared<Tilemap, &Tilemap::flags>(api, "passages",
                                     "For each tile, bits of which 0x10 puts it above characters.");
    if (api.version() == 3)
        shared<Tilemap, &Tilemap::flags>(api, "flags",
                                         "The same as passages. The bit 0x80 makes a tile of A2 a table.");
    bitmap_list<VxBitmaps>(api, "bitmaps() -> bitmaps", "Its nine sheets of tiles.");
}

} // namespace drawable

void declare_tiles(auto& api) {
    drawable::window(api);
    drawable::tilemap(api);
}

} // namespace molt::rgss
