#include "api/characters.h"

namespace molt::api {

double HandlingNumber::checked(double value) const {
    if (!(value >= 0 && value <= most)) fail("{} must be from 0 to {}, not {}", name, most, value);
    return value;
}

Handle<world::Character> make_character(Engine& engine, const world::Handling& handling) {
    world::Character character;
    character.handling.mode = handling.mode;
    for (const HandlingNumber& number : handling_numbers)
        character.handling.*number.member = number.checked(handling.*number.member);
    return engine.stage().characters->make(character);
}

} // namespace molt::api
