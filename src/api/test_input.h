#pragma once

// Input as a test gives it, by the names that the game reads. It goes through the queue, as a player's does.

#include "input/input.h"

namespace molt::api {

/// A name of several controls means the first; with a `value`, the first stick or trigger.
void hold(Input& input, std::string_view name, std::optional<float> value);
void release(Input& input, std::string_view name);
void tap(Input& input, std::string_view name);
/// `number` counts from 1.
void plug(Input& input, int number, bool in);

} // namespace molt::api
