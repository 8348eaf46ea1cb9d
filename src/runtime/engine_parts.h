#pragma once

#include "core/profiler.h"
#include "runtime/audio.h"
#include "runtime/engine.h"
#include "runtime/inspector/inspector.h"
#include "runtime/journal/journal.h"
#include "runtime/journal/player.h"
#include "runtime/journal/storage.h"
#include "runtime/journal/time_travel.h"
#include "runtime/term/term.h"
#include "runtime/term/terminal_view.h"

namespace molt {

/// The parts of an engine that few files use, and that engine.h is the lighter without.
struct Engine::Parts {
    explicit Parts(Engine& engine);

    const Replay replay; ///< Read first, since the recording may take its place.
    Journal journal;
    Storage storage{journal};
    Profiler profiler;
    Inspector inspector;
    Player player;
    TimeTravel travel;
    Audio audio;
    Term term;
    TerminalView terminal;
    bool picture_awaited = false; ///< By the terminal, from the frame that has just been drawn.
    bool pointer_shown = true;    ///< As the host was last told.
};

} // namespace molt
