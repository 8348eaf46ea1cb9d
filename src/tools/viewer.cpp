#include "tools/viewer.h"

#include "draw/shapes.h"
#include "runtime/engine.h"
#include "tools/model_viewer.h"
#include "tools/shader_viewer.h"

namespace molt::tools {
namespace {

constexpr float comfortable_side = 480; ///< In points.
constexpr float most_elongated = 4;

class ImageViewer final : public Game {
public:
    ImageViewer(Engine& engine, std::string path) : engine_(engine), path_(std::move(path)) {}

    Settings load() override {
        const Rect& area = image().area;
        Vec2 size{area.width, area.height};
        // A capture is the picture itself, but a window enlarges a small one and gives a thin one room.
        if (engine_.options().host != HostKind::Headless) {
            size = size * std::max(1.f, std::floor(comfortable_side / std::max(size.x, size.y)));
            const float least = std::max(size.x, size.y) / most_elongated;
            size = {std::max(size.x, least), std::max(size.y, least)};
        }
        settings_.width = static_cast<int>(size.x);
        settings_.height = static_cast<int>(size.y);
        settings_.aspect = Aspect::Adaptive;
        return retitled();
    }

    Reload reload(std::span<const std::string> paths) override {
        return {retitled(), {paths.begin(), paths.end()}};
    }

    void update(double) override {
        const Input& input = engine_.input();
        if (input.pressed("escape")) engine_.quit(0);
        if (held_at_ && !input.pressed("mouse:left")) pan_ = pan_ + input.mouse() - *held_at_;
        held_at_ = input.down("mouse:left") ? std::optional(input.mouse()) : std::nullopt;
        // The point under the mouse stays put.
        const float zoom = std::clamp(zoom_ * std::pow(1.25f, input.wheel().y), 0.1f, 256.f);
        const Vec2 from_centre = input.mouse() - engine_.viewport().game_size * 0.5f;
        pan_ = from_centre + (pan_ - from_centre) * (zoom / zoom_);
        zoom_ = zoom;
        if (input.pressed("space")) {
            zoom_ = 1;
            pan_ = {};
        }
    }

    void draw(double) override {
        Canvas& canvas = engine_.canvas();
        const Vec2 window = engine_.viewport().game_size;
        const Image& picture = image();
        const float scale = zoom_ * std::min(window.x / picture.area.width, window.y / picture.area.height);
        const Vec2 centre = window * 0.5f + pan_,
                   size = Vec2{picture.area.width, picture.area.height} * scale;

        canvas.push();
        canvas.clip({centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y});
        draw_checks(canvas, window);
        canvas.pop();
        canvas.set_filter(scale * engine_.viewport().pixel_ratio >= 2 ? gpu::Filter::Nearest
                                                                      : gpu::Filter::Linear);
        engine_.images().draw(canvas, picture, {centre, 0, {scale, scale}}, white);
    }

private:
    const Image& image() { return *engine_.images().find(engine_.images().load(path_)); }

    Settings retitled() {
        settings_.title = fmt("{} ({}×{})", path_, image().area.width, image().area.height);
        return settings_;
    }

    /// Shows through where the picture is transparent.
    static void draw_checks(Canvas& canvas, Vec2 window) {
        constexpr int side = 12;
        canvas.clear(Color::rgb(0x2a2d3a));
        for (int y = 0; y < static_cast<int>(window.y); y += side)
            for (int x = y % (2 * side); x < static_cast<int>(window.x); x += 2 * side)
                fill_rect(canvas, {static_cast<float>(x), static_cast<float>(y), side, side},
                          Color::rgb(0x363a4a));
    }

    Engine& engine_;
    std::string path_;
    Settings settings_;
    float zoom_ = 1;
    Vec2 pan_;
    std::optional<Vec2> held_at_; ///< Where the mouse was in the last update, if it was dragging.
};

} // namespace

std::unique_ptr<Game> make_viewer(Engine& engine, std::string path) {
    if (auto viewer = make_model_viewer(engine, path)) return viewer;
    if (is_shader(path)) return make_shader_viewer(engine, std::move(path));
    return std::make_unique<ImageViewer>(engine, std::move(path));
}

} // namespace molt::tools
