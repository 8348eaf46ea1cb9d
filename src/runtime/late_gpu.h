#pragma once

// How an engine keeps in step with a browser's GPU, which answers late. Natively these do nothing.

#include "core/function_ref.h"

namespace molt {

class Engine;
class GpuServices;

/// Throws what the GPU has found wrong with earlier frames. A game that is `paused` has been told already.
void hear_from_gpu(GpuServices& gpu, bool paused);

/// Whether the next update has to be left to a later frame, so that it finds its readbacks arrived.
/// `send` submits those that it should find, and returns false if that fails.
[[nodiscard]] bool awaits_readbacks(Engine& engine, FunctionRef<bool()> send);

} // namespace molt
