#pragma once

namespace molt::rgss {
class Runtime;
}

namespace molt::ruby {

/// Starts CRuby, runs the game's scripts to their end, and stops it. Returns the exit code that they ask for,
/// and throws a `ScriptError` if they fail. A process can do this once.
int run_scripts(rgss::Runtime& runtime);

} // namespace molt::ruby
