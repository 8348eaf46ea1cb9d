#pragma once

// The classes that several parts of the API take or give.

#include "rgss/api/vocabulary.h"

namespace molt::rgss {

class Bitmap;
class Node;
class Table;
class Viewport;
struct ColorValue;
struct RectValue;
struct ToneValue;

template <>
struct Class<Disposable> {
    static constexpr std::string_view name = "Molt::Disposable", doc = "Anything that can be disposed of.";
};

template <>
struct Class<ColorValue> {
    static constexpr std::string_view name = "Color", doc = "Red, green, blue and alpha, from 0 to 255.";
};

template <>
struct Class<ToneValue> {
    static constexpr std::string_view name = "Tone", doc = "A shift of each channel, and towards grey.";
};

template <>
struct Class<RectValue> {
    static constexpr std::string_view name = "Rect", doc = "A rectangle of whole pixels.";
};

template <>
struct Class<Table> {
    static constexpr std::string_view name = "Table", doc = "16-bit integers, in up to three dimensions.";
};

template <>
struct Class<Bitmap> {
    using Parent = Disposable;
    static constexpr std::string_view name = "Bitmap", doc = "An image in memory.";
};

template <>
struct Class<Node> {
    using Parent = Disposable;
    static constexpr std::string_view name = "Molt::Node",
                                      doc = "Anything that is drawn, and a parent for more.";
};

template <>
struct Class<Viewport> {
    using Parent = Node;
    static constexpr std::string_view name = "Viewport",
                                      doc = "A part of the screen, with what is drawn in it.";
};

} // namespace molt::rgss
