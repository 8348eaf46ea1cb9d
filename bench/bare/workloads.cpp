#include "workloads.h"

#include "glyphs.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <random>
#include <stdexcept>
#include <string>

namespace bare {
namespace {

constexpr float dt = 1.0f / 60;
constexpr std::uint32_t colors[] = {0xff6060ff, 0xff60ff60, 0xffff6060, 0xff60ffff, 0xffff60ff};

/// Where the games put their `index`th thing, in an area that leaves a margin.
Point scattered(int index, int shift = 0, float margin = 0) {
    const auto wrap = [](float at, float side) { return at - side * to_float(static_cast<int>(at / side)); };
    return {margin + wrap(to_float(index) * 7.31f + to_float(shift), width - 2 * margin),
            margin + wrap(to_float(index) * 3.17f, height - 2 * margin)};
}

struct Crowd {
    std::vector<Point> places, speeds;

    Crowd(int count, float margin) {
        for (int i = 1; i <= count; ++i) {
            places.push_back(scattered(i, 0, margin));
            speeds.push_back({to_float(i % 7) - 3.5f, to_float(i % 5) - 2.5f});
        }
    }
};

Workload bouncing_sprites(int count, Cell cell) {
    return {.frame = [cell, crowd = Crowd(count, 0)](Screen& screen, int) mutable {
        for (std::size_t i = 0; i < crowd.places.size(); ++i) {
            Point &at = crowd.places[i], &speed = crowd.speeds[i];
            at = {at.x + speed.x, at.y + speed.y};
            speed = {at.x < 0 || at.x > width ? -speed.x : speed.x,
                     at.y < 0 || at.y > height ? -speed.y : speed.y};
        }
        screen.draw({.cell = cell}, crowd.places);
        return 1;
    }};
}

Workload actors(int count, bool unlike) {
    const Sprite model{.cell = {0, 0, 2, 2}};
    std::vector<Sprite> sprites(unlike ? count : 0, model);
    for (int i = 0; Sprite& sprite : sprites) sprite.scale = 1 + to_float(++i % 3) / 8;
    return {.frame = [model, sprites, crowd = Crowd(count, 20)](Screen& screen, int) mutable {
        for (std::size_t i = 0; i < crowd.places.size(); ++i)
            crowd.places[i] = {crowd.places[i].x + crowd.speeds[i].x * dt,
                               crowd.places[i].y + crowd.speeds[i].y * dt};
        for (std::size_t i = 0; i < sprites.size(); ++i) sprites[i].centre = crowd.places[i];
        if (sprites.empty())
            screen.draw(model, crowd.places);
        else
            screen.draw(sprites);
        return 0;
    }};
}

Workload tiles(int side) {
    std::vector<std::uint8_t> map;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column) map.push_back((column + row) % 4);
    return {.frame = [side, map, sprites = std::vector<Sprite>()](Screen& screen, int frame) mutable {
        const float x = to_float(frame) * 2.3f, y = to_float(frame) * 1.1f;
        const int left = static_cast<int>(x / 8), top = static_cast<int>(y / 8);
        sprites.clear();
        for (int row = top; row <= top + height / 8; ++row)
            for (int column = left; column <= left + width / 8; ++column)
                sprites.push_back({{to_float(column * 8 + 4) - x, to_float(row * 8 + 4) - y},
                                   cell_at(map[row * side + column] * 8, 0, 8, 8)});
        screen.draw(sprites);
        return sprites.size();
    }};
}

/// All live equally long, so the newest take the places of the oldest.
Workload particles(int count, float spin) {
    constexpr int life = 30; // frames
    struct Motion {
        Point speed;
        float spin, age;
    };
    const auto frame = [spin, random = std::minstd_rand(std::random_device()()),
                        motions = std::vector<Motion>(count),
                        sprites = std::vector<Sprite>(count)](Screen& screen, int number) mutable {
        const auto between = [&](float least, float most) {
            return least + (most - least) * to_float(random()) / to_float(std::minstd_rand::max());
        };
        const std::size_t oldest = number % life;
        for (std::size_t i = sprites.size() * oldest / life; i < sprites.size() * (oldest + 1) / life; ++i) {
            const float way = between(0, 2 * std::numbers::pi_v<float>), speed = between(20, 200);
            sprites[i] = {{between(150, 650), between(150, 450)}, {0, 0, 2, 2}};
            motions[i] = {{speed * std::cos(way), speed * std::sin(way)}, between(-spin, spin), 0};
        }
        for (std::size_t i = 0; i < sprites.size(); ++i) {
            Motion& motion = motions[i];
            Sprite& sprite = sprites[i];
            motion.speed = {motion.speed.x * (1 - dt), (motion.speed.y + 100 * dt) * (1 - dt)};
            motion.age = std::min(motion.age + 1.0f / life, 1.0f);
            sprite.centre = {sprite.centre.x + motion.speed.x * dt, sprite.centre.y + motion.speed.y * dt};
            sprite.angle += motion.spin * dt;
            sprite.scale = 1 - motion.age / 2;
            const float left = 1 - motion.age;
            sprite.color = static_cast<int>(255 * left) * 0x01000001u +
                           static_cast<int>(255 * left * left) * 0x00010100u;
        }
        screen.draw(sprites);
        return sprites.size();
    };
    return {.frame = frame, .warm_up = life + 5};
}

/// 20,000 sprites a frame, each from `make(index, frame)`.
Workload scatter(auto make) {
    return {.frame = [make, sprites = std::vector<Sprite>(20000)](Screen& screen, int frame) mutable {
        for (int i = 0; Sprite& sprite : sprites) sprite = make(++i, frame);
        screen.draw(sprites);
        return 1;
    }};
}

Workload eight_images() {
    return scatter([](int i, int frame) {
        return Sprite{scattered(i, frame), cell_at(i % 8 * 8, 0, 8, 8), colors[i % 5],
                      to_float(i) + to_float(frame) / 20};
    });
}

/// The circle and the triangle are pictures, and the line a stretched one.
Workload shapes() {
    Workload workload = scatter([](int i, int frame) {
        constexpr Cell cells[] = {{24, 1, 8, 6}, {0, 0, 8, 8}, {24, 1, 8, 1}, {8, 0, 8, 7}};
        Sprite sprite{scattered(i, frame), cells[i % 4], colors[i % 5]};
        if (i % 4 == 2) {
            const float slope = std::sin(to_float(i));
            sprite.angle = std::atan(slope);
            sprite.scale = std::sqrt(1 + slope * slope);
        }
        return sprite;
    });
    std::ranges::fill(workload.atlas, 0xffffffff);
    for (int y = 0; y < 8; ++y)
        for (int x = 0; x < 8; ++x) {
            if (std::hypot(x - 3.5, y - 3.5) > 4) workload.atlas[y * atlas_side + x] = 0;
            if (std::abs(x - 3.5) > 4 - y * 4.0 / 7) workload.atlas[y * atlas_side + 8 + x] = 0;
        }
    return workload;
}

/// With no shaping or kerning.
Workload text() {
    Workload workload;
    std::ranges::fill(workload.atlas, 0);
    workload.frame = [glyphs = paint_glyphs(workload.atlas),
                      sprites = std::vector<Sprite>()](Screen& screen, int frame) mutable {
        sprites.clear();
        for (int i = 0; i < 500; ++i) {
            char line[64];
            std::snprintf(line, sizeof line, "Unit %d has %d gold", i, frame * 37 + i);
            Point pen{to_float(i % 5 * 160), to_float(i / 5 * 6 + 12)};
            for (const unsigned char code : std::string_view(line)) {
                const Glyph& glyph = glyphs[code];
                if (code != ' ')
                    sprites.push_back({{pen.x + glyph.centre.x, pen.y + glyph.centre.y}, glyph.cell});
                pen.x += glyph.advance;
            }
        }
        screen.draw(sprites);
        return 1;
    };
    return workload;
}

/// bench/games/arena.lua, which in C++ makes no garbage.
Workload arena(bool drawn) {
    constexpr int count = 4000, life = 90;
    return {.frame = [drawn, shots = Crowd(count, 0),
                      log = std::vector<std::string>(100)](Screen& screen, int frame) mutable {
        for (int i = 0; i < count; ++i) {
            Point &at = shots.places[i], &speed = shots.speeds[i];
            speed.y += 30 * dt;
            at = {at.x + speed.x * dt, at.y + speed.y * dt};
            if (frame > 0 && (frame - i) % life != 0) continue;
            log[i % 100] = "shot " + std::to_string(i) + " ended in frame " + std::to_string(frame);
            const float pace = to_float(50 + i % 130);
            at = {400, 300};
            speed = {pace * std::cos(to_float(i)), pace * std::sin(to_float(i))};
        }
        screen.draw({.cell = {0, 0, 8, 8}}, std::span(shots.places).first(drawn ? count : 1));
        return 0;
    }};
}

} // namespace

Workload make_workload(std::string_view name, std::span<const std::string_view> arguments) {
    const auto word = [&](std::size_t index) { return index < arguments.size() ? arguments[index] : ""; };
    const auto number = [&](std::size_t index) { return std::stoi(std::string(word(index))); };
    if (name == "sprites") return bouncing_sprites(number(0), cell_at(0, 0, number(1), number(2)));
    if (name == "actors") return actors(number(0), word(1) == "unlike");
    if (name == "tiles") return tiles(number(0));
    if (name == "particles") return particles(number(0), to_float(number(1)));
    if (name == "games") {
        if (word(0) == "sprites") return eight_images();
        if (word(0) == "text") return text();
        if (word(0) == "shapes") return shapes();
        if (word(0) == "garbage" || word(0) == "script") return arena(word(0) == "garbage");
    }
    throw std::runtime_error("there is no such workload");
}

} // namespace bare
