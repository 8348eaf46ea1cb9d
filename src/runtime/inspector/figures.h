#pragma once

#include "runtime/inspector/inspector.h"
#include "runtime/palette.h"

/// What the inspector says, however it is drawn.
namespace molt::figures {

using Frame = Inspector::Frame;

struct Part {
    std::string_view name;
    double Frame::* seconds;
    Color color;
};

inline constexpr std::array<Part, 4> parts{{{"update", &Frame::update, palette::mint},
                                            {"draw", &Frame::draw, Color::rgb(0x6cb6ff)},
                                            {"submit", &Frame::submit, Color::rgb(0xc792ea)},
                                            {"GPU wait", &Frame::gpu_wait, palette::amber}}};

struct Figure {
    std::string_view name;
    std::string value;
};

[[nodiscard]] std::string milliseconds(double seconds);
/// Over the latest frames.
[[nodiscard]] double average(const Inspector& inspector, double Frame::* seconds);
[[nodiscard]] std::string script_memory(const Engine& engine);
[[nodiscard]] std::vector<Figure> resources(Engine& engine);
/// For a line of the log.
[[nodiscard]] Color color_of(std::optional<Log::Level> level);

} // namespace molt::figures
