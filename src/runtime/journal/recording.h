#pragma once

#include "core/log.h"

#include <filesystem>
#include <fstream>

namespace molt {

/// The file of `--record`. Each line goes to the system at once, and so does the closing line after it,
/// which the next overwrites. So a crash leaves a whole recording, up to the frame that crashed.
class Recording {
public:
    /// Throws if it can't be written. A later failure is logged, and ends only the recording.
    Recording(std::filesystem::path file, const Log& log);
    /// A pipe gets its closing line only now.
    ~Recording();
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    /// Replaces all that it holds.
    void start(std::string_view lines, std::string closing);
    void add(std::string_view lines);
    /// It must be no shorter than the one before.
    void close_with(std::string closing);

private:
    void write(std::string_view bytes);

    std::filesystem::path file_;
    const Log& log_;
    std::ofstream stream_;
    std::string closing_;
    std::streamoff closing_at_ = 0;
    bool seekable_ = false;
};

} // namespace molt
