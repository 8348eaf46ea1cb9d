#pragma once

namespace molt {

class Engine;

/// Molt's own loop: runs frames, at the pace that the engine asks for, until the game ends.
void run_until_done(Engine& engine);

} // namespace molt
