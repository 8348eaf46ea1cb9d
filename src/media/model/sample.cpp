#include "media/model.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace molt {
namespace {

/// The keys on either side of a time, and how far it is from one to the other.
struct Interval {
    std::size_t from, to;
    float fraction;
};

Interval find_interval(const std::vector<float>& times, float time) {
    if (!(time > times.front())) return {0, 0, 0};
    const auto to = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (to == times.size()) return {to - 1, to - 1, 0};
    return {to - 1, to, (time - times[to - 1]) / (times[to] - times[to - 1])};
}

glm::quat to_quat(const float* xyzw) {
    return glm::quat::wxyz(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
}

void store(glm::quat rotation, std::span<float> out) {
    std::ranges::copy(std::array{rotation.x, rotation.y, rotation.z, rotation.w}, out.begin());
}

void sample_spline(const Model::Channel& channel, Interval at, std::span<float> out) {
    const std::size_t width = channel.width;
    const float* from = &channel.values[(at.from * 3 + 1) * width];
    const float* to = &channel.values[(at.to * 3 + 1) * width];
    const float *slope_out = from + width, *slope_in = to - width;

    // Hermite's basis, in doubles because a slope times a long interval can overflow a float.
    const double t = at.fraction, seconds = channel.times[at.to] - channel.times[at.from];
    const double blend = t * t * (3 - 2 * t);
    const double leave = seconds * t * (t - 1) * (t - 1), arrive = seconds * t * t * (t - 1);
    constexpr double largest = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < width; ++i) {
        const double value =
            (1 - blend) * from[i] + blend * to[i] + leave * slope_out[i] + arrive * slope_in[i];
        out[i] = static_cast<float>(std::clamp(value, -largest, largest));
    }

    if (channel.property != Model::Property::Rotation) return;
    const float length = glm::length(to_quat(out.data()));
    store(std::isnormal(length) && length > 1e-6f ? to_quat(out.data()) / length : to_quat(from), out);
}

} // namespace

void Model::Channel::sample(float time, std::span<float> out) const {
    const Interval at = find_interval(times, time);
    if (interpolation == Interpolation::CubicSpline) {
        sample_spline(*this, at, out);
        return;
    }
    const float *from = &values[at.from * width], *to = &values[at.to * width];
    if (interpolation == Interpolation::Step || at.fraction == 0)
        std::copy_n(from, width, out.begin());
    else if (property == Property::Rotation)
        store(glm::normalize(glm::slerp(to_quat(from), to_quat(to), at.fraction)), out);
    else
        for (std::size_t i = 0; i < width; ++i) out[i] = std::lerp(from[i], to[i], at.fraction);
}

glm::vec3 Model::Channel::vector_at(float time) const {
    std::array<float, 3> xyz{};
    sample(time, xyz);
    return {xyz[0], xyz[1], xyz[2]};
}

glm::quat Model::Channel::rotation_at(float time) const {
    std::array<float, 4> xyzw{};
    sample(time, xyzw);
    return to_quat(xyzw.data());
}

} // namespace molt
