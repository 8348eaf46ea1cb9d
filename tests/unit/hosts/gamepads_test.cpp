#include "hosts/gamepads.h"

#include <SDL3/SDL.h>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

using namespace molt;

namespace {

/// SDL's virtual gamepads, wired to an `Input` as the window host wires real ones.
class Bench {
public:
    Input input;

    SDL_JoystickID plug_in(const char* name) {
        SDL_VirtualJoystickDesc description;
        SDL_INIT_INTERFACE(&description);
        description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        description.vendor_id = 1;
        description.product_id = ++products_; // SDL names all pads of one product alike
        description.naxes = SDL_GAMEPAD_AXIS_COUNT;
        description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
        description.name = name;
        const SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
        REQUIRE(id != 0);
        step();
        return id;
    }

    void unplug(SDL_JoystickID id) {
        REQUIRE(SDL_DetachVirtualJoystick(id));
        step();
    }

    void set(SDL_JoystickID id, SDL_GamepadButton button, bool down) {
        REQUIRE(SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(id), button, down));
        step();
    }

    void move(SDL_JoystickID id, SDL_GamepadAxis axis, Sint16 position) {
        REQUIRE(SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(id), axis, position));
        step();
    }

private:
    static Gamepads only_virtual_pads() {
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1/0x1,0x1/0x2,0x1/0x3,0x1/0x4,0x1/0x5");
        return {};
    }

    void step() {
        std::vector<InputEvent> events;
        for (SDL_Event event; SDL_PollEvent(&event);) gamepads_.translate(event, events);
        for (InputEvent& event : events) input.queue(std::move(event));
        input.step();
    }

    Gamepads gamepads_ = only_virtual_pads();
    Uint16 products_ = 0;
};

} // namespace

TEST_CASE_METHOD(Bench, "a pad keeps its number, and a new one takes the lowest that is free") {
    const SDL_JoystickID first = plug_in("First");
    plug_in("Second");
    CHECK(input.pad_name(0) == "First");
    unplug(first);
    CHECK_FALSE(input.pad_name(0));
    CHECK(input.pad_name(1) == "Second");
    plug_in("Third");
    CHECK(input.pad_name(0) == "Third");
}

TEST_CASE_METHOD(Bench, "a fifth pad waits for a place") {
    const std::array ids{plug_in("1"), plug_in("2"), plug_in("3"), plug_in("4"), plug_in("5")};
    CHECK(input.pad_name(3) == "4");
    unplug(ids[1]);
    CHECK(input.pad_name(1) == "5");
}

TEST_CASE_METHOD(Bench, "each button has its name, for its own pad and for any") {
    plug_in("Idle");
    const SDL_JoystickID pad = plug_in("Used");
    for (const auto& [button, name] : std::initializer_list<std::pair<SDL_GamepadButton, std::string>>{
             {SDL_GAMEPAD_BUTTON_SOUTH, "a"},
             {SDL_GAMEPAD_BUTTON_NORTH, "y"},
             {SDL_GAMEPAD_BUTTON_START, "start"},
             {SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER, "right_shoulder"},
             {SDL_GAMEPAD_BUTTON_DPAD_LEFT, "left"}}) {
        CAPTURE(name);
        set(pad, button, true);
        CHECK((input.pressed("pad:" + name) && input.pressed("pad2:" + name) && !input.down("pad1:" + name)));
        set(pad, button, false);
        CHECK(input.released("pad:" + name));
    }
    set(pad, SDL_GAMEPAD_BUTTON_MISC1, true); // has no name, and comes where the triggers do
    CHECK_FALSE(input.down("pad:left_trigger"));
}

TEST_CASE_METHOD(Bench, "a stick's direction goes from 0 at the dead zone's edge to 1") {
    const SDL_JoystickID pad = plug_in("Pad");
    move(pad, SDL_GAMEPAD_AXIS_LEFTX, 6000);
    CHECK(input.value("pad:left_stick_right") == 0);
    move(pad, SDL_GAMEPAD_AXIS_LEFTX, 19660); // 60%
    CHECK(input.value("pad:left_stick_right") == Catch::Approx(0.5).margin(0.001));
    move(pad, SDL_GAMEPAD_AXIS_LEFTX, -32768);
    CHECK(input.value("pad:left_stick_right") == 0);
    CHECK(input.value("pad:left_stick_left") == 1);
    move(pad, SDL_GAMEPAD_AXIS_RIGHTY, -32768);
    CHECK(input.pressed("pad:right_stick_up"));
    CHECK(input.value("pad:right_trigger") == 0);
    move(pad, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 32767);
    CHECK(input.value("pad:right_trigger") == 1);
}

TEST_CASE_METHOD(Bench, "unplugging a pad lets go of what it held") {
    const SDL_JoystickID pad = plug_in("Pad");
    set(pad, SDL_GAMEPAD_BUTTON_SOUTH, true);
    move(pad, SDL_GAMEPAD_AXIS_LEFTY, 32767);
    unplug(pad);
    CHECK((input.released("pad:a") && !input.down("pad:a")));
    CHECK(input.value("pad:left_stick_down") == 0);
}
