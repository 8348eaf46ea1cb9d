#include "world/space.h"

#include "core/error.h"
#include "core/log.h"
#include "core/stopwatch.h"
#include "draw/canvas.h"
#include "draw/effects.h"
#include "draw/passes/passes.h"
#include "files/path.h"

namespace molt {

Space::Space(const Files& files, Passes& passes, const Log& log) : files_(files), passes_(passes), log_(log) {
    nodes.on_remove = [this](const Node& node) {
        if (node.rig && !node.is_part()) rigs_.erase(&node);
    };
}

Space::~Space() = default;

void Space::load(LoadedModel& model) {
    model.load(files_, passes_);
    for (const std::string& warning : model.content->model.warnings) log_.warn(warning);
}

Handle<LoadedModel> Space::load_model(std::string_view path) {
    if (const Handle<LoadedModel> known = models.ask(path)) return known;
    const std::string normal = normalize_path(path);
    if (const Handle<LoadedModel> known = models.ask(normal)) return known;
    LoadedModel model{{normal}};
    load(model);
    return models.add(normal, std::move(model));
}

bool Space::reload(const std::string& path, FunctionRef<void(const std::string&)> mended) {
    bool used = false;
    std::optional<Error> problem;
    models.each([&](Handle<LoadedModel>, LoadedModel& model) {
        used |= model.files.contains(path);
        if (!model.is_outdated_by(files_, path)) return;
        const std::set<std::string> failed = model.failed_files;
        try {
            load(model);
        } catch (const Error& error) {
            problem = error;
            return;
        }
        used = true;
        for (const std::string& file : failed) mended(file);
    });
    for (auto& [holder, rig] : rigs_) rig.follow_model(nodes);
    if (problem) fail("{}", problem->what());
    return used;
}

Node& Space::add_model(Handle<LoadedModel> model) {
    LoadedModel& loaded = *models.find(model);
    nodes.make_room(1 + loaded.content->model.nodes.size());
    Node& holder = nodes.add();
    rigs_.try_emplace(&holder, nodes, holder, Held(model, loaded));
    return holder;
}

void Space::advance(double seconds) {
    for (auto& [holder, rig] : rigs_) rig.advance(seconds);
}

void Space::draw(const Node& root, const three::View& view, Effects* effects) {
    if (!renderer_) renderer_.emplace(passes_);
    stats_ = {};
    const Stopwatch stopwatch;
    three::SceneRenderer::Shot shot(*renderer_, scene_, view);
    if (shot.hidden()) return;
    gatherer_.gather(root, scene_);
    scene_.finish(passes_);
    stats_ = {.drawn = scene_.counts().drawn,
              .culled = scene_.counts().culled,
              .shadow_casters = scene_.counts().casters,
              .shadow_draw_calls = static_cast<int>(scene_.shadow_draws().size()),
              .prepare_time = stopwatch.seconds()};

    // A layer covers those before it, so the furthest go first.
    const std::span layers = gatherer_.layers();
    layer_order_.clear();
    for (std::uint32_t i = 1; i < layers.size(); ++i) layer_order_.push_back(i);
    std::ranges::sort(layer_order_, {}, [&](std::uint32_t i) {
        return std::pair(std::fmax(glm::dot(view.camera.place[2], layers[i].position), -INFINITY), i);
    });
    shot.draw_shadows();
    Canvas& canvas = passes_.canvas();
    const Canvas::Scope scope(canvas);
    canvas.set_blend(gpu::Blend::Alpha);
    canvas.clip(view.camera.area); // which keeps effects inside it
    draw_layer(shot, 0, effects);
}

bool Space::is_empty(std::uint32_t layer) const {
    return scene_.draws(layer).empty() && std::ranges::all_of(layer_order_, [&](std::uint32_t inner) {
               return gatherer_.layers()[inner].outer != layer || is_empty(inner);
           });
}

void Space::draw_layer(three::SceneRenderer::Shot& shot, std::uint32_t layer, Effects* effects) {
    std::span draws = scene_.draws(layer);
    stats_.draw_calls += static_cast<int>(draws.size());
    for (const std::uint32_t inner : layer_order_) {
        const Gatherer::Layer& each = gatherer_.layers()[inner];
        if (each.outer != layer || is_empty(inner)) continue;
        // What is blended writes no depth, so it waits until the layers that it may cover are there.
        const auto blended = std::ranges::find_if(draws, [](const auto& draw) { return draw.kind.blended; });
        shot.lay_over({draws.begin(), blended});
        draws = {blended, draws.end()};
        effects->group(each.effect->get(), [&] { draw_layer(shot, inner, effects); });
    }
    shot.lay_over(draws);
}

SpaceStats Space::stats() const {
    SpaceStats all = stats_;
    all.nodes = static_cast<int>(nodes.size());
    return all;
}

bool Space::age() {
    nodes.sweep();
    const auto nothing = [](const Resource&) {};
    const std::array overdue{meshes.age(nothing), materials.age(nothing), models.age(nothing)};
    // A whole tree weighs one small box to a script's collector, which would leave dropped ones to pile up.
    constexpr std::size_t few_nodes = 4096;
    const bool crowded = nodes.size() > 2 * settled_nodes_ + few_nodes;
    settled_nodes_ = crowded ? nodes.size() / 2 : std::min(settled_nodes_, nodes.size());
    return crowded || std::ranges::count(overdue, true) > 0;
}

} // namespace molt
