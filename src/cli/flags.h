#pragma once

// The flags that several commands share.

#include "cli/play_options.h"

namespace CLI {
class App;
}

namespace molt::cli {

void add_file(CLI::App& command, const std::string& name, const std::string& help,
              std::filesystem::path& into);
void add_backend(CLI::App& command, std::optional<gpu::Backend>& into);
void add_play_flags(CLI::App& command, PlayOptions& options);
/// Those that only an RPG Maker game takes.
void add_rgss_flags(CLI::App& command, rgss::Launch& launch);

/// Takes out "--" and what follows it, and returns the latter.
[[nodiscard]] std::vector<std::string> take_game_args(std::vector<std::string>& words);
/// The exit code, if the command line is wrong or has been answered.
[[nodiscard]] std::optional<int> parse(CLI::App& app, std::vector<std::string> words);
/// The same for all of molt-rgss's command line.
[[nodiscard]] std::optional<int> parse_rgss_command(const std::string& name, std::vector<std::string> words,
                                                    PlayOptions& options);

} // namespace molt::cli
