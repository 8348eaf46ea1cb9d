#pragma once

#include "core/function_ref.h"

/// How often `work` allocates, frees or locks a mutex on this thread.
[[nodiscard]] int heavy_calls(molt::FunctionRef<void()> work);
