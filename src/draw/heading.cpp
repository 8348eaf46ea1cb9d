#include "draw/heading.h"

namespace molt {

constinit const std::array<Vec2, 512> compass = []() noexcept {
    std::array<Vec2, 512> ways;
    constexpr std::size_t quarter = ways.size() / 4;
    for (std::size_t i = 0; i < quarter; ++i) {
        // The series for e to the power of an imaginary angle, since std::cos isn't constexpr.
        const double angle = std::numbers::pi / 2 * static_cast<double>(i) / quarter;
        double x = 0, y = 0, term_x = 1, term_y = 0;
        for (int n = 1; n < 20; ++n) {
            x += term_x;
            y += term_y;
            const double next_x = -term_y * angle / n;
            term_y = term_x * angle / n;
            term_x = next_x;
        }
        Vec2 way{static_cast<float>(x), static_cast<float>(y)};
        for (std::size_t at = i; at < ways.size(); at += quarter) {
            ways[at] = way;
            way = {-way.y, way.x};
        }
    }
    return ways;
}();

} // namespace molt
