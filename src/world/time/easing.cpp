#include "world/time/easing.h"

#include <cmath>
#include <numbers>

namespace molt::world {
namespace {

using std::numbers::pi;

/// Rises by a factor of two in each tenth, and is shifted so that it starts from 0.
double expo(double t) {
    return (std::exp2(10 * t) - 1) / 1023;
}

double back(double t) {
    constexpr double pull = 1.70158; // dips by a tenth
    return t * t * (t + pull * (t - 1));
}

double elastic(double t) {
    constexpr double period = 0.3;
    return expo(t) * std::cos((1 - t) * 2 * pi / period);
}

/// A ball's fall from a height of 1, played backwards. Each bounce takes half as long as the one before.
double bounce(double t) {
    const double time = (1 - t) * 2.75; // the fall takes 1, and the three bounces 1, 1/2 and 1/4
    double top = 0, half = 1;
    for (int bounces = 0; bounces < 3 && time > top + half; ++bounces) {
        top += half * 1.5;
        half /= 2;
    }
    return half * half - (time - top) * (time - top);
}

/// The "in" form of each family, in the order of `easing_names`.
constexpr std::array<double (*)(double), easing_names.size() / 3> families{
    [](double t) { return 1 - std::cos(t * pi / 2); },
    [](double t) { return t * t; },
    [](double t) { return t * t * t; },
    [](double t) { return t * t * t * t; },
    [](double t) { return t * t * t * t * t; },
    expo,
    [](double t) { return 1 - std::sqrt(1 - t * t); },
    back,
    elastic,
    bounce,
};

} // namespace

double ease(Easing easing, double t) {
    if (t <= 0) return 0;
    if (t >= 1) return 1;
    if (easing == Easing::Linear) return t;
    const std::size_t place = static_cast<std::size_t>(easing) - 1;
    const auto in = families.at(place / 3);
    switch (place % 3) {
    case 0: return in(t);
    case 1: return 1 - in(1 - t);
    default: return t < 0.5 ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
    }
}

} // namespace molt::world
