#include "rgss/input/buttons.h"

#include "runtime/engine.h"

#include <ranges>

namespace molt::rgss {

// Each button is an action of its own name, which is in upper case and so shadows no key.
Buttons::Buttons(Runtime& runtime) : runtime_(runtime) {
    const bool xp = runtime.version() == 1;
    for (const Button& button : all) {
        std::vector<std::string_view> controls;
        for (const auto word : std::views::split(button.controls, ' '))
            controls.emplace_back(word.begin(), word.end());
        if (button.name == (xp ? "A" : "C")) controls.emplace_back("z");
        if (button.name == "C" && xp) controls.emplace_back("c");
        runtime.engine().input().bind(button.name, controls);
    }
}

void Buttons::update() {
    looks_in_frame_ = 0;
    Engine& engine = runtime_.engine();
    const Input& input = engine.input();
    // A quick hand lets go of Alt within the same frame.
    const bool to_fullscreen = input.pressed("enter") && (input.down("alt") || input.released("alt"));
    if (to_fullscreen) engine.set_fullscreen(!engine.display().fullscreen);
    for (std::size_t i = 0; i < all.size(); ++i)
        if (latches_[i].watch(input, all[i].name) && to_fullscreen && all[i].name == "C")
            latches_[i].forget();
}

void Buttons::reset() {
    for (Latch& latch : latches_) latch.forget();
}

void Buttons::look() {
    if (looks_in_frame_ >= most_looks_in_frame) runtime_.frame(false);
    ++looks_in_frame_;
    for (Latch& latch : latches_) latch.look();
    since_press_ = std::ranges::any_of(latches_, &Latch::pressed) ? 0 : since_press_ + 1;
}

void Buttons::note_sleep() {
    if (looks_in_frame_ > 0) looks_in_frame_ = most_looks_in_frame;
}

Latch Buttons::state(const Key& key) const {
    const auto* symbol = std::get_if<Symbol>(&key);
    const auto* number = std::get_if<int>(&key);
    for (std::size_t i = 0; i < all.size(); ++i)
        if ((symbol && symbol->name == all[i].name) || (number && *number == all[i].number))
            return latches_[i];
    return {};
}

bool Buttons::repeats(const Key& key) const {
    // Both come to 0.4 and 0.1 seconds at the version's own frame rate. The press is the first frame of
    // those.
    const auto [delay, period] = runtime_.version() == 1 ? std::pair(16, 4) : std::pair(24, 6);
    const std::int64_t age = state(key).age();
    return age == since_press_ && (age == 0 || (age + 1 >= delay && (age + 1) % period == 0));
}

int Buttons::direction(bool diagonals) const {
    const Latch &down = latches_[0], &left = latches_[1], &right = latches_[2], &up = latches_[3];
    int x = int{right.down()} - int{left.down()}, y = int{up.down()} - int{down.down()};
    if (x != 0 && y != 0 && !diagonals) // the later of the two counts
        (std::max(left.age(), right.age()) < std::max(up.age(), down.age()) ? y : x) = 0;
    return x == 0 && y == 0 ? 0 : 5 + x + 3 * y;
}

} // namespace molt::rgss
