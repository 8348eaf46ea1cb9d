#pragma once

#include "files/temporary_folder.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace molt {
class Engine;
}

/// The game in game/, watched and rendered, and someone who keeps editing its files. It goes in rounds of
/// one good save each, and changes scene in every other. Anything unexpected fails the test.
class Session {
public:
    /// After that many, the same files have been edited in the same scenes again.
    static constexpr int rounds_in_cycle = 20;

    /// A round is as long in game time whatever its `frames`, since resources are freed by that.
    explicit Session(int frames);
    ~Session();

    /// Makes a save, perhaps after a broken one, and checks by the picture that it is in use.
    void play_round();

    [[nodiscard]] molt::Engine& engine() { return *engine_; }

    int reloads = 0, broken_saves = 0, scene_changes = 0;
    std::int64_t bytes_saved = 0;

private:
    void save(const std::string& name, const std::string& content);
    void step();
    void step_until_logged(const std::string& words);
    void check_picture();

    const int frames_;
    molt::TemporaryFolder folder_{"soak"};
    std::map<std::string, int> editions_;
    std::vector<std::string> logged_;
    std::unique_ptr<molt::Engine> engine_;
};
