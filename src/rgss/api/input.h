#pragma once

#include "rgss/api/classes.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/input/buttons.h"
#include "rgss/input/mouse.h"

namespace molt::rgss {

void declare_buttons(auto& api) {
    api.module("Input", "The keyboard and gamepads. A button is a constant, its symbol or its number.");
    api.acts("update()", "Takes in what has been pressed since the last call.",
             [](Runtime& r) { r.part<Buttons>().look(); });
    api.reads("press?(button) -> down", "Whether it is down.",
              [](Runtime& r, const Buttons::Key& key) { return r.part<Buttons>().state(key).down(); });
    api.reads("trigger?(button) -> pressed", "Whether it has just been pressed.",
              [](Runtime& r, const Buttons::Key& key) { return r.part<Buttons>().state(key).pressed(); });
    api.reads("repeat?(button) -> repeated",
              "The same, and again and again while it is the last one pressed.",
              [](Runtime& r, const Buttons::Key& key) { return r.part<Buttons>().repeats(key); });
    api.reads("dir4() -> direction", "2, 4, 6 or 8, as on a keypad, or 0.",
              [](Runtime& r) { return r.part<Buttons>().direction(false); });
    api.reads("dir8() -> direction", "The same with diagonals.",
              [](Runtime& r) { return r.part<Buttons>().direction(true); });

    for (const Buttons::Button& button : Buttons::all) {
        if (api.version() == 3)
            api.constant(button.name, "A button.",
                         [&](Runtime&) { return Symbol{std::string(button.name)}; });
        else
            api.constant(button.name, "A button.", [&](Runtime&) { return button.number; });
    }
}

void declare_mouse(auto& api) {
    api.module("Molt::Mouse", "The mouse, in the pixels of the game's screen.");
    api.acts("update()", "Takes in its buttons and wheel. Call it once a frame.",
             [](Runtime& r) { r.part<Mouse>().look(); });
    api.reads("x() -> x", "Where it is, as a Float.",
              [](Runtime& r) { return double{r.part<Mouse>().position().x}; });
    api.reads("y() -> y", "Where it is, as a Float.",
              [](Runtime& r) { return double{r.part<Mouse>().position().y}; });
    api.acts("set_position(x, y)", "Moves it.",
             [](Runtime& r, double x, double y) { r.part<Mouse>().move_to({x, y}); });
    api.reads("delta_x() -> pixels", "How far it has moved to the right, while `relative`.",
              [](Runtime& r) { return double{r.part<Mouse>().delta().x}; });
    api.reads("delta_y() -> pixels", "How far it has moved down, while `relative`.",
              [](Runtime& r) { return double{r.part<Mouse>().delta().y}; });
    api.acts("flush_delta()", "Forgets how far it has moved.",
             [](Runtime& r) { r.part<Mouse>().flush_delta(); });
    api.reads("down?(button) -> pressed", "Whether it has just been pressed.",
              [](Runtime& r, int button) { return r.part<Mouse>().button(button).latch.pressed(); });
    api.reads("up?(button) -> released", "Whether it has just been let go.",
              [](Runtime& r, int button) { return r.part<Mouse>().button(button).latch.released(); });
    api.reads("double?(button) -> double", "Whether it has just been pressed for the second time running.",
              [](Runtime& r, int button) { return r.part<Mouse>().button(button).doubled(); });
    api.reads("press?(button) -> down", "Whether it is down.",
              [](Runtime& r, int button) { return r.part<Mouse>().button(button).latch.down(); });
    api.reads("move?(button) -> dragged", "Whether the mouse has moved with it down.",
              [](Runtime& r, int button) { return r.part<Mouse>().dragged(button); });
    api.reads("scroll_x() -> notches", "How far the wheel has turned to the right.",
              [](Runtime& r) { return static_cast<int>(r.part<Mouse>().scroll().x); });
    api.reads("scroll_y() -> notches", "How far the wheel has turned away from the player.",
              [](Runtime& r) { return static_cast<int>(r.part<Mouse>().scroll().y); });
    api.acts("set_cursor(image, hot_x, hot_y)",
             "Makes a copy of a bitmap the pointer, with that pixel as its tip. nil brings back the arrow.",
             [](Runtime& r, const Ptr<Bitmap>& image, int x, int y) {
                 if (image && image->disposed()) fail("disposed bitmap");
                 r.part<Mouse>().set_cursor(image ? image->pixels() : Pixels(), x, y);
             });
    api.property(
        "capture", "Whether it is followed outside the window.",
        [](Runtime& r) { return r.part<Mouse>().captured(); },
        [](Runtime& r, bool on) { r.part<Mouse>().set_captured(on); });
    api.property(
        "visible", "Whether the pointer is shown.", [](Runtime& r) { return r.part<Mouse>().visible(); },
        [](Runtime& r, bool on) { r.part<Mouse>().set_visible(on); });
    api.property(
        "relative", "Whether the pointer is hidden and held, so that the mouse can move without end.",
        [](Runtime& r) { return r.part<Mouse>().hold().relative; },
        [](Runtime& r, bool on) { r.part<Mouse>().set_hold(&Pointer::Hold::relative, on); });
    api.property(
        "grab", "Whether the pointer is kept inside the window.",
        [](Runtime& r) { return r.part<Mouse>().hold().confined; },
        [](Runtime& r, bool on) { r.part<Mouse>().set_hold(&Pointer::Hold::confined, on); });
    api.property(
        "raw", "Whether relative motion is free of the system's acceleration, where it can be.",
        [](Runtime& r) { return r.part<Mouse>().hold().raw; },
        [](Runtime& r, bool on) { r.part<Mouse>().set_hold(&Pointer::Hold::raw, on); });
    api.property(
        "speed_scale", "Multiplies relative motion.",
        [](Runtime& r) { return double{r.part<Mouse>().speed()}; },
        [](Runtime& r, double scale) { r.part<Mouse>().set_speed(scale); });

    int number = 0;
    for (const std::string_view name : {"LEFT", "MIDDLE", "RIGHT", "X1", "X2"})
        api.constant(name, "A button.", [button = ++number](Runtime&) { return button; });
}

void declare_input(auto& api) {
    declare_buttons(api);
    declare_mouse(api);

    api.module("Molt::Native");
    api.acts("note_sleep()", "", [](Runtime& r) { r.part<Buttons>().note_sleep(); });
    // A part sees only the frames that come after it is made.
    api.acts("start_listening()", "", [](Runtime& r) {
        std::ignore = r.part<Buttons>();
        std::ignore = r.part<Mouse>();
    });
}

} // namespace molt::rgss
