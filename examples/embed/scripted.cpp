// A Lua game that calls C++. Run it in this folder, and edit orbits/main.lua meanwhile.
#include <cmath>
#include <iostream>
#include <molt/molt.h>

static std::pair<double, double> orbit(double radius, double seconds) {
    const double angle = 800 * seconds / std::pow(radius, 1.5); // Kepler's third law
    return {radius * std::cos(angle), radius * std::sin(angle)};
}

int main(int count, char** words) try {
    molt::Engine engine("orbits", {.watch = true});
    int wishes = 0;
    engine.add("orbit(radius, seconds) -> x, y", "Where a planet is by then.", orbit);
    engine.add_action("wish", [&wishes] { return ++wishes; });
    if (count == 1 || words[1] != std::string("--stubs")) return engine.run();
    std::cout << engine.api(molt::ApiFormat::Lua);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
