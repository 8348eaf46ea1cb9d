#include "world/time/track.h"

#include "core/error.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace molt::world {
namespace {

using End = Track::End;
using Floats = Kept::Floats;

/// A colour may be a plain number, so its field's name has to tell.
bool is_color(std::string_view name, const End& end) {
    if (end.kind == Value::Kind::Vector) return false;
    return end.kind == Value::Kind::String || name == "color" || name.ends_with("_color");
}

std::optional<Color> color_of(const End& end) {
    const std::vector<double>& numbers = end.numbers;
    if (end.kind == Value::Kind::String) return end.parsed;
    if (end.kind == Value::Kind::Number && numbers.size() == 1) {
        const double rgb = numbers[0];
        if (rgb < 0 || rgb > 0xffffff || rgb != std::floor(rgb)) return std::nullopt;
        return Color::rgb(static_cast<std::uint32_t>(rgb));
    }
    if (numbers.size() < 3 || std::ranges::any_of(numbers, [](double each) { return each < 0 || each > 1; }))
        return std::nullopt;
    const auto channel = [&](std::size_t i) {
        return Color::channel(i < numbers.size() ? static_cast<float>(numbers[i]) : 1);
    };
    return Color{channel(0), channel(1), channel(2), channel(3)};
}

double dot(const Floats& a, const Floats& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size; ++i) sum += double{a.values[i]} * b.values[i];
    return sum;
}

Floats weighted(Floats a, double of_a, const Floats& b, double of_b) {
    constexpr double most = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < a.size; ++i)
        a.values[i] = static_cast<float>(std::clamp(a.values[i] * of_a + b.values[i] * of_b, -most, most));
    return a;
}

Floats normalized(const Floats& rotation) {
    return weighted(rotation, 1 / std::sqrt(dot(rotation, rotation)), rotation, 0);
}

/// Shaped as `like` is. One number stands for all of a vector's.
std::optional<Floats> floats_of(const End& end, Floats like) {
    const std::vector<double>& numbers = end.numbers;
    const bool one_for_all = end.kind == Value::Kind::Number && numbers.size() == 1 && !like.rotation;
    if (!one_for_all && numbers.size() != like.size) return std::nullopt;
    for (std::size_t i = 0; i < like.size; ++i) {
        const double number = numbers[one_for_all ? 0 : i];
        if (std::abs(number) > std::numeric_limits<float>::max()) return std::nullopt;
        like.values[i] = static_cast<float>(number);
    }
    if (!like.rotation || end.kind == Value::Kind::Vector) return like;
    return dot(like, like) > 0 ? std::optional(normalized(like)) : std::nullopt;
}

/// Reads `end` as the same kind of thing as `like`, or throws.
Kept::Field field_of(std::string_view name, const End& end, const Kept::Field& like) {
    std::string wanted = "a finite number";
    if (const auto* floats = std::get_if<Floats>(&like)) {
        if (const std::optional<Floats> read = floats_of(end, *floats)) return *read;
        wanted = floats->rotation ? "a quaternion" : fmt("a vector of {} numbers", floats->size);
    } else if (std::holds_alternative<Color>(like)) {
        if (const std::optional<Color> read = color_of(end)) return *read;
        wanted = "a colour";
    } else if (end.kind == Value::Kind::Number && !end.numbers.empty()) {
        return end.numbers[0];
    }
    fail("the field \"{}\" must go to {}, not {}", name, wanted, end.description);
}

bool same_kind(const Kept::Field& a, const Kept::Field& b) {
    const auto *one = std::get_if<Floats>(&a), *other = std::get_if<Floats>(&b);
    return one && other ? one->size == other->size && one->rotation == other->rotation
                        : a.index() == b.index();
}

double between(double from, double to, double part) {
    return std::lerp(from, to, part);
}

Color between(Color from, Color to, double part) {
    const auto channel = [&](std::uint8_t Color::* which) {
        return Color::channel(static_cast<float>(between(from.*which, to.*which, part) / 255));
    };
    return {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
}

Floats between(const Floats& from, const Floats& to, double part) {
    if (!from.rotation) return weighted(from, 1 - part, to, part);
    // At a steady rate, and the short way round.
    const double cosine = dot(from, to), side = cosine < 0 ? -1 : 1;
    const double angle = std::acos(std::min(std::abs(cosine), 1.0));
    if (angle < 1e-3) return normalized(weighted(from, 1 - part, to, part * side));
    return weighted(from, std::sin((1 - part) * angle) / std::sin(angle), to,
                    std::sin(part * angle) / std::sin(angle) * side);
}

} // namespace

Track::End::End(Value value) : kind(value.kind()), numbers(4), description(value.describe()) {
    if (kind == Value::Kind::String) parsed = Color::parse(value.string());
    numbers.resize(value.numbers(numbers));
    if (!std::ranges::all_of(numbers, [](double each) { return std::isfinite(each); })) numbers.clear();
}

Track::Track(std::string name, const End& end, const Kept& target)
    : name_(std::move(name)), from_(target.get(name_, is_color(name_, end))),
      to_(field_of(name_, end, from_)) {}

void Track::start(const Kept& target) {
    const Kept::Field now = target.get(name_, std::holds_alternative<Color>(to_));
    if (!same_kind(now, to_)) fail("the field \"{}\" holds another kind of value than it did", name_);
    from_ = now;
}

Kept::Field Track::at(double part) const {
    if (part == 0) return from_;
    if (part == 1) return to_;
    return std::visit(
        [&]<class T>(const T& from) -> Kept::Field { return between(from, std::get<T>(to_), part); }, from_);
}

void Track::write(const Kept& target, double part) {
    Overshoot& side = part < 0 ? below_ : above_;
    if (part >= below_.reached && part <= above_.reached) {
        target.set(name_, at(part));
        return;
    }
    if (!side.refused) {
        try {
            target.set(name_, at(part));
            side.reached = part;
            return;
        } catch (const Error&) {
            side.refused = true; // such as an opacity above 1
        }
    }
    target.set(name_, at(side.reached));
}

} // namespace molt::world
