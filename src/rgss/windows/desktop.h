#pragma once

#include "core/geometry.h"
#include "rgss/runtime.h"

#include <array>

namespace molt::rgss {

/// The keys, the mouse's buttons and the window, as Win32API shows them. All that it reads is the engine's
/// input, so a replay holds.
class Desktop final : public Part {
public:
    /// The bits of a key's state.
    enum KeyBit {
        Toggled = 1, ///< Flips with each press.
        Fresh = 2,   ///< It has been pressed since that was last taken.
        Down = 4,
    };
    static constexpr int key_codes = 256;

    explicit Desktop(Runtime& runtime);

    void update() override;

    /// `code` is one of Windows' virtual keys. Any other number gives 0.
    [[nodiscard]] int key(int code, bool take_fresh);

    [[nodiscard]] Size screen_size() const;
    void resize_screen(Size size);
    [[nodiscard]] std::string title() const;
    void set_title(std::string title);
    [[nodiscard]] bool fullscreen() const;
    void set_fullscreen(bool on);

private:
    Runtime& runtime_;
    std::array<int, key_codes> keys_{};
    int looks_in_frame_ = 0;
};

} // namespace molt::rgss
