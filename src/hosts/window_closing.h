#pragma once

namespace molt {

/// For a game that is busy between frames: keeps its window answering, and says whether it has been asked to
/// close. The events are left for the next frame.
[[nodiscard]] bool window_closing();

} // namespace molt
