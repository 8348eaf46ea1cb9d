// A game with no Lua, stepped by the program's own loop. It takes --headless.
#include <chrono>
#include <iostream>
#include <molt/molt.h>
#include <thread>

namespace {
struct Bounce : molt::Game {
    float height = 0, speed = 0;
    bool playing = true;

    molt::Settings settings() const override { return {.title = "Bounce"}; }
    void init(molt::Engine&) override { height = 240; }
    void update(molt::Engine& engine, double dt) override {
        speed -= 900 * static_cast<float>(dt);
        height += speed * static_cast<float>(dt);
        if (height < 0 || engine.input().pressed("space")) speed = 620;
        if (engine.input().pressed("escape")) playing = false;
    }
    void draw(molt::Engine& engine, double) override {
        engine.gfx().clear(0x101020);
        engine.gfx().rect(0, 330, 640, 30, 0x303050);
        engine.gfx().circle(320, 310 - height, 20, 0x73e3c0);
        engine.gfx().text("Space kicks, Escape quits", 12, 10);
    }
    bool running() const override { return playing; }
};
} // namespace

int main(int count, char** words) try {
    molt::Options options;
    if (count > 1 && words[1] == std::string("--headless"))
        options = {.host = molt::Host::Headless, .frames = 60};
    Bounce game;
    molt::Engine engine(game, options);
    for (auto next = std::chrono::steady_clock::now(); engine.step();)
        std::this_thread::sleep_until(next += std::chrono::microseconds(1'000'000 / 60));
    std::cout << "played " << engine.frame() << " frames\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
