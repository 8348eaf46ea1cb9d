#pragma once

#include "rgss/api/classes.h"
#include "rgss/dumps.h"
#include "rgss/table.h"
#include "rgss/values.h"

namespace molt::rgss {

/// What Color, Tone and Rect have in common. It leaves the class's methods open.
template <class T>
void declare_value(auto& api) {
    api.template functions_of<T>();
    api.reads("_load(bytes) -> value", "For Marshal.", [](Runtime&, const Bytes& dump) {
        return make_value<T>(load_numbers<decltype(T::value)>(Class<T>::name, dump.bytes));
    });

    api.template methods_of<T>();
    api.reads("_dump(depth) -> bytes", "For Marshal.",
              [](Runtime&, const T& self, Ignored) { return Bytes{dump_numbers(self.value)}; });
    api.acts("initialize_copy(other)", "For `dup` and `clone`.",
             [](Runtime&, T& self, const T& other) { self.value = other.value; });
    for (const char* signature : {"==(other) -> equal", "===(other) -> equal", "eql?(other) -> equal"})
        if (api.version() == 3)
            api.reads(signature, "Whether `other` is of this class, with the same numbers.",
                      [](Runtime&, const T& self, const std::variant<Ptr<T>, Ignored>& other) {
                          return other.index() == 0 && std::get<0>(other)->value == self.value;
                      });
        else
            api.reads(signature, "Whether `other` has the same numbers. Another class raises TypeError.",
                      [](Runtime&, const T& self, const Ptr<T>& other) {
                          return other && other->value == self.value;
                      });
}

/// Color and Tone differ in their fourth channel, which is `last` in C++ and `unless_given` by default.
template <class T, auto last, int unless_given>
void declare_channels(auto& api, std::string_view last_name) {
    using Channels = T::Channels;
    static constexpr auto signed_byte = [](double channel) { return std::clamp(channel, -255.0, 255.0); };
    static constexpr auto byte = [](double channel) { return std::clamp(channel, 0.0, 255.0); };
    const auto set = [](Runtime&, T& self, double red, double green, double blue,
                        std::optional<double> fourth) -> T& {
        self.value = {signed_byte(red), signed_byte(green), signed_byte(blue),
                      byte(fourth.value_or(unless_given))};
        return self;
    };
    const auto zero = [](Runtime&, T& self) -> T& {
        self.value = {};
        return self;
    };
    const auto copy = [](Runtime&, T& self, const T& other) -> T& {
        self.value = other.value;
        return self;
    };

    declare_value<T>(api);
    const std::string all = fmt("(red, green, blue, {} = {}) -> self", last_name, unless_given);
    if (api.version() == 3) {
        api.acts(fmt("initialize{} | initialize() -> self", all), "With no numbers, all are 0.", set, zero);
        api.acts(fmt("set{} | set(other) -> self | set() -> self", all), "Changes every channel.", set, copy,
                 zero);
    } else {
        api.acts("initialize" + all, "Makes one.", set);
        api.acts("set" + all, "Changes every channel.", set);
    }
    const auto channel = [&]<double Channels::* field>(std::string_view name, std::string_view doc) {
        api.property(
            name, doc, [](Runtime&, const T& self) { return self.value.*field; },
            [](Runtime&, T& self, double to) {
                self.value.*field = field == last ? byte(to) : signed_byte(to);
            });
    };
    channel.template operator()<&Channels::red>("red", "Kept from -255 to 255.");
    channel.template operator()<&Channels::green>("green", "Kept from -255 to 255.");
    channel.template operator()<&Channels::blue>("blue", "Kept from -255 to 255.");
    channel.template operator()<last>(last_name, "Kept from 0 to 255.");
    for (const char* signature : {"to_s() -> text", "inspect() -> text"})
        api.reads(signature, "The four channels, in brackets.", [](Runtime&, const T& self) {
            const auto& [red, green, blue, fourth] = self.value;
            return fmt("({:f}, {:f}, {:f}, {:f})", red, green, blue, fourth);
        });
}

template <int PixelRect::* field>
void declare_rect_field(auto& api, std::string_view name, std::string_view doc) {
    api.property(
        name, doc,
        // RGSS reads it as a 31-bit Fixnum.
        [](Runtime&, const RectValue& self) { return self.value.*field << 1 >> 1; },
        [](Runtime&, RectValue& self, int to) { self.value.*field = to; });
}

void declare_rect(auto& api) {
    const auto set = [](Runtime&, RectValue& self, int x, int y, int width, int height) -> RectValue& {
        self.value = {x, y, width, height};
        return self;
    };
    const auto zero = [](Runtime&, RectValue& self) -> RectValue& {
        self.value = {};
        return self;
    };

    declare_value<RectValue>(api);
    if (api.version() == 3) {
        api.acts("initialize(x, y, width, height) -> self | initialize() -> self",
                 "With no numbers, all are 0.", set, zero);
        api.acts("set(x, y, width, height) -> self | set(other) -> self", "Changes all four numbers.", set,
                 [](Runtime&, RectValue& self, const RectValue& other) -> RectValue& {
                     self.value = other.value;
                     return self;
                 });
    } else {
        api.acts("initialize(x, y, width, height) -> self", "Makes one.", set);
        api.acts("set(x, y, width, height) -> self", "Changes all four numbers.", set);
    }
    api.acts("empty() -> self", "Sets all four numbers to 0.", zero);
    declare_rect_field<&PixelRect::x>(api, "x", "The left edge.");
    declare_rect_field<&PixelRect::y>(api, "y", "The top edge.");
    declare_rect_field<&PixelRect::width>(api, "width", "In pixels.");
    declare_rect_field<&PixelRect::height>(api, "height", "In pixels.");
    for (const char* signature : {"to_s() -> text", "inspect() -> text"})
        api.reads(signature, "The four numbers, in brackets.", [](Runtime&, const RectValue& self) {
            return fmt("({}, {}, {}, {})", self.value.x, self.value.y, self.value.width, self.value.height);
        });
}

void declare_table(auto& api) {
    using Item = std::optional<int>;
    static constexpr auto wrong_indices = [](const Table& table, int given) {
        return Failure(Failure::Kind::Argument,
                       fmt("wrong number of indices (given {}, expected {})", given, table.dimensions()));
    };
    // RGSS takes the last index as 0 if a store leaves it out.
    static constexpr auto store = [](Table& table, int given, int x, int y, int z, int value) -> Item {
        if (given != table.dimensions() && given != table.dimensions() - 1) throw wrong_indices(table, given);
        std::int16_t* item = table.find(x, y, z);
        if (!item) return std::nullopt;
        return *item = static_cast<std::int16_t>(value);
    };
    const auto resize = [](Runtime& r, Table& self, int x, Item y, Item z) -> Table& {
        self.memory.resize(r, Table::bytes_for(x, y, z));
        self.resize(x, y, z);
        return self;
    };

    api.template functions_of<Table>();
    api.reads("_load(bytes) -> table", "For Marshal.", [](Runtime& r, const Bytes& dump) {
        auto table = std::make_shared<Table>();
        table->load(dump.bytes);
        table->memory.resize(r, table->bytes());
        return table;
    });

    api.template methods_of<Table>();
    api.reads("_dump(depth) -> bytes", "For Marshal.",
              [](Runtime&, const Table& self, Ignored) { return Bytes{self.dump()}; });
    api.acts("initialize(xsize, ysize = 1, zsize = 1) -> self",
             "Has a dimension for each size that is given.", resize);
    api.acts("initialize_copy(other)", "For `dup` and `clone`.",
             [](Runtime& r, Table& self, const Table& other) {
                 self.memory.resize(r, other.bytes());
                 self.copy(other);
             });
    api.acts("resize(xsize, ysize = 1, zsize = 1) -> self", "Keeps the items that are still inside.", resize);
    api.property("xsize", "The first size.", [](Runtime&, const Table& self) { return self.sizes()[0]; });
    api.property("ysize", "The second, or 1.", [](Runtime&, const Table& self) { return self.sizes()[1]; });
    api.property("zsize", "The third, or 1.", [](Runtime&, const Table& self) { return self.sizes()[2]; });
    api.reads("[](x, y = 0, z = 0) -> item", "Takes an index for each dimension. Outside, it is nil.",
              [](Runtime&, const Table& self, int x, Item y, Item z) -> Item {
                  const int given = z ? 3 : y ? 2 : 1;
                  if (given != self.dimensions()) throw wrong_indices(self, given);
                  const std::int16_t* item = self.find(x, y.value_or(0), z.value_or(0));
                  return item ? Item(*item) : std::nullopt;
              });
    api.acts(
        "[]=(x, y, z, value) -> item | []=(x, y, value) -> item | []=(x, value) -> item | []=(value) -> item",
        "Stores the low 16 bits. Outside, it does nothing.",
        [](Runtime&, Table& self, int x, int y, int z, int value) { return store(self, 3, x, y, z, value); },
        [](Runtime&, Table& self, int x, int y, int value) { return store(self, 2, x, y, 0, value); },
        [](Runtime&, Table& self, int x, int value) { return store(self, 1, x, 0, 0, value); },
        [](Runtime&, Table& self, int value) { return store(self, 0, 0, 0, 0, value); });
}

void declare_values(auto& api) {
    declare_channels<ColorValue, &ColorValue::Channels::alpha, 255>(api, "alpha");
    declare_channels<ToneValue, &ToneValue::Channels::gray, 0>(api, "gray");
    declare_rect(api);
    declare_table(api);
}

} // namespace molt::rgss
