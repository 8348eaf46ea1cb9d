// A Lua game that calls C++. Edit orbits/main.lua while it runs. It takes --headless or --stubs.
#include <cmath>
#include <iostream>
#include <molt/molt.h>

int main(int count, char** words) try {
    const std::string flag = count > 1 ? words[1] : "";
    molt::Options options{.watch = true};
    if (flag == "--headless") options = {.host = molt::Host::Headless, .frames = 60};
    molt::Engine engine(std::filesystem::path(__FILE__).parent_path() / "orbits", options);

    int wishes = 0;
    engine.add_action("wish", [&wishes] { return ++wishes; });
    engine.add("orbit(radius, seconds) -> x, y", "Where a planet is by then.", [](double r, double t) {
        const double angle = 800 * t / std::pow(r, 1.5); // Kepler's third law
        return std::pair(r * std::cos(angle), r * std::sin(angle));
    });
    if (flag != "--stubs") return engine.run();
    std::cout << engine.api(molt::ApiFormat::Lua);
} catch (const std::exception& error) { // a script's has its traceback
    std::cerr << error.what() << '\n';
    return 1;
}
