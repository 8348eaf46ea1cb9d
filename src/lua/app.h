#pragma once

#include <vector>

namespace molt::v1::detail {
struct Function;
}

namespace molt::lua {

class Vm;

/// What a program that embeds Molt has added. Each signature names all of its parameters.
using AppFunctions = std::vector<v1::detail::Function>;

/// Makes `molt.app`, unless there are no functions. They must stay where they are while the VM lives.
void bind_app(Vm& vm, const AppFunctions& functions);

} // namespace molt::lua
