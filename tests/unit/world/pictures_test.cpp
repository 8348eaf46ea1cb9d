#include "../lua/test_game.h"
#include "core/random.h"
#include "media/image.h"
#include "world/actors/renderables.h"
#include "world/actors/transforms.h"
#include "world/stage.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <set>

using namespace molt;
using namespace molt::world;

namespace {

constexpr int files = 4, shape = -1;

std::string path_of(int file) {
    return fmt("{}.png", file);
}

/// The rules, put as plainly as they can be.
struct Model {
    struct View {
        Handle<Actor> actor;
        Index renderable = none;
        int shown = shape, wanted = shape;
        Fit shown_fit = Fit::Contain, wanted_fit = Fit::Contain;
        bool failed = false;

        [[nodiscard]] bool waits() const { return wanted != shown && !failed; }
    };

    std::vector<View> views;
    std::array<bool, files> broken{};
    std::int64_t loads = 0;

    [[nodiscard]] std::set<int> in_memory() const {
        std::set<int> all;
        for (const View& view : views)
            if (view.shown != shape) all.insert(view.shown);
        return all;
    }
    [[nodiscard]] std::set<int> loading() const {
        std::set<int> all;
        for (const View& view : views)
            if (view.waits()) all.insert(view.wanted);
        return all;
    }
    [[nodiscard]] std::size_t references() const {
        std::size_t count = 0;
        for (const View& view : views) count += (view.shown != shape) + view.waits();
        return count;
    }

    void assign(View& view, int file, Fit fit) {
        view.wanted_fit = fit;
        if (file != view.wanted) {
            const bool at_once = file == shape || in_memory().contains(file);
            loads += !at_once && !loading().contains(file);
            view.wanted = file;
            view.failed = false;
            if (at_once) view.shown = file;
        }
        if (view.shown == file) view.shown_fit = fit;
    }
    void land(int file) {
        for (View& view : views) {
            if (!view.waits() || view.wanted != file) continue;
            view.failed = broken.at(file);
            if (view.failed) continue;
            view.shown = file;
            view.shown_fit = view.wanted_fit;
        }
    }
};

/// The real thing, and the model beside it. File n is n + 1 pixels wide.
class Twins {
public:
    explicit Twins(std::uint64_t seed) : random_(seed) {
        stage_.pictures->on_problem = {};
        for (int file = 0; file < files; ++file) write(file, false);
    }

    void take_a_turn() {
        const std::uint64_t choice = model_.views.empty() ? 0 : random_.up_to(11);
        if (choice == 0)
            add();
        else if (choice == 1)
            dispose(random_.up_to(model_.views.size() - 1));
        else if (choice < 8)
            assign(model_.views[random_.up_to(model_.views.size() - 1)]);
        else if (choice < 11)
            land(any_file());
        else if (const int file = any_file(); !model_.loading().contains(file))
            write(file, !model_.broken.at(file)); // behind the engine's back: only a new load finds out
    }

    void check() const {
        for (const Model::View& view : model_.views) {
            const Renderable& real = (*stage_.renderables)[view.renderable];
            REQUIRE(real.shape.has_value() == (view.shown == shape));
            if (real.shape) continue;
            REQUIRE(static_cast<int>(stage_.pictures->image(real.picture.shown).area.width) ==
                    view.shown + 1);
            REQUIRE(real.shown_fit == view.shown_fit);
        }
        REQUIRE(stage_.pictures->references() == model_.references());
        REQUIRE(stage_.pictures->loader().pending() == model_.loading().size());
        REQUIRE(stage_.images.size() == model_.in_memory().size());
        REQUIRE(stage_.images.loads == model_.loads);
        const Pictures::Progress progress = stage_.pictures->progress([](SceneId) { return true; });
        REQUIRE(progress.loading == !model_.loading().empty());
        REQUIRE(progress.problem.empty() == std::ranges::none_of(model_.views, &Model::View::failed));
    }

    void dispose_all() {
        while (!model_.views.empty()) dispose(0);
    }

private:
    int any_file() { return static_cast<int>(random_.up_to(files - 1)); }

    void write(int file, bool broken) {
        model_.broken.at(file) = broken;
        game_.write(path_of(file), broken ? "broken" : encode_png(Pixels({file + 1, 1})));
    }

    void add() {
        Model::View view{stage_.actors.make(stage_.scenes.current())};
        stage_.actors.add(view.actor.index, {stage_.transforms->id(), stage_.transforms->make({}, {}).index});
        view.renderable = stage_.renderables->make({}).index;
        stage_.renderables->show(view.renderable, Shape::Box);
        stage_.actors.add(view.actor.index, {stage_.renderables->id(), view.renderable});
        model_.views.push_back(view);
    }

    void dispose(std::size_t which) {
        stage_.actors.dispose(model_.views[which].actor.index);
        model_.views.erase(model_.views.begin() + static_cast<std::ptrdiff_t>(which));
    }

    void assign(Model::View& view) {
        const int file = random_.up_to(5) == 0 ? shape : any_file();
        const Fit fit = random_.up_to(1) == 0 ? Fit::Contain : Fit::Stretch;
        model_.assign(view, file, fit);
        if (file == shape)
            stage_.renderables->show(view.renderable, Shape::Circle);
        else
            stage_.renderables->show(view.renderable, {path_of(file)}, fit);
    }

    /// Every other load is delayed.
    void land(int file) {
        model_.land(file);
        stage_.pictures->land([&](const std::string& path, bool) { return path == path_of(file); });
    }

    TestGame game_{"return {}"};
    Stage& stage_ = game_.engine->stage();
    Random random_;
    Model model_;
};

} // namespace

TEST_CASE("images keep their rules through any sequence of assign, dispose, delay and fail") {
    const int seed = GENERATE(range(0, 40));
    CAPTURE(seed);
    Twins twins(static_cast<std::uint64_t>(seed));
    for (int turn = 0; turn < 400; ++turn) {
        CAPTURE(turn);
        twins.take_a_turn();
        twins.check();
    }
    twins.dispose_all();
    twins.check();
}
