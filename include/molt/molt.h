#pragma once

// Molt as a library. This is the one header to include; docs/embedding.md is its manual.

#include "molt/v1/engine.h"
#include "molt/v1/error.h"
#include "molt/v1/game.h"
#include "molt/v1/services.h"

namespace molt {
using namespace v1;
} // namespace molt
