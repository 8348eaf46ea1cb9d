#include "world/actors/system.h"

#include "world/stage.h"

namespace molt::world {

Store::Store(Stage& owner, const void* class_tag, std::string_view name, std::vector<std::string> needs)
    : System(owner), id_(owner.actors.enlist(*this)), tag_(class_tag), name_(name), needs_(std::move(needs)) {
}

} // namespace molt::world
