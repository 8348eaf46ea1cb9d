#pragma once

#include "core/log.h"

#include <filesystem>
#include <fstream>

namespace molt {

/// The file of `--record`. Each line goes to the system at once, so that a crash loses none.
class Recording {
public:
    /// Throws if it can't be written. A later failure is logged, and ends only the recording.
    Recording(std::filesystem::path file, const Log& log);

    /// Empties it.
    void start(std::string_view header);
    void add(std::string_view line);

private:
    std::filesystem::path file_;
    const Log& log_;
    std::ofstream stream_;
};

} // namespace molt
