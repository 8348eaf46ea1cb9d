#include "rgss/runtime.h"

#include "rgss/chance.h"
#include "rgss/player.h"
#include "runtime/engine.h"

namespace molt::rgss {
namespace {

/// Passes the engine's calls on to the parts.
class PartsGame final : public Game {
public:
    PartsGame(Runtime& runtime, Settings settings) : runtime_(runtime), settings_(std::move(settings)) {}

    Settings load() override { return settings_; }
    void update(double) override {
        runtime_.each_part([](Part& part) { part.update(); });
    }
    void draw(double) override {
        runtime_.each_part([](Part& part) { part.draw(); });
    }
    [[nodiscard]] std::uint32_t random_mark() const override { return runtime_.part<Chance>().random_mark; }

    Reload reload(std::span<const std::string> paths) override {
        Reload result{runtime_.engine().settings()};
        for (const std::string& path : paths) try {
                runtime_.each_part([&](Part& part) {
                    if (part.file_saved(path)) result.applied.push_back(path);
                });
            } catch (const Error& error) {
                result.error = ScriptError::from(error);
            }
        return result;
    }

private:
    Runtime& runtime_;
    Settings settings_;
};

} // namespace

Runtime::Runtime(Launch launch, const Settings& settings,
                 FunctionRef<std::unique_ptr<Engine>(MakeGame)> make_engine)
    : launch_(std::move(launch)) {
    engine_ = make_engine([this, settings](Engine&) { return std::make_unique<PartsGame>(*this, settings); });
}

Runtime::~Runtime() {
    while (!parts_.empty()) parts_.pop_back(); // a part may use those that were made before it
}

const Log& Runtime::log() const {
    return engine_->log();
}

void Runtime::warn_once(const std::string& message) {
    if (warned_.insert(message).second) log().warn(message);
}

void Runtime::each_part(FunctionRef<void(Part&)> visit) const {
    for (std::size_t next = 0; next < parts_.size();) visit(*parts_[next++].second);
}

void Runtime::frame(bool drawn) {
    if (part<Player>().interrupted) engine_->quit(0);
    if (!ended_ && engine_->step(drawn)) return;
    if (on_end) on_end(std::exchange(ended_, true));
    throw Failure(Failure::Kind::Exit, "exit");
}

} // namespace molt::rgss
