#pragma once

#include "core/log.h"

#include <filesystem>
#include <fstream>

namespace molt {

/// A file in Chrome's trace event format. It is whole JSON after every flush, so a crash costs only the
/// events since. Times are in seconds, and names may be any bytes.
class TraceFile {
public:
    /// In bytes. Viewers can't open much more, so the trace ends there.
    static constexpr std::uint64_t longest = std::uint64_t{1} << 30;

    /// Throws if it can't be written. A later failure is logged, and ends only the trace.
    TraceFile(std::filesystem::path path, const Log& log);
    ~TraceFile();
    TraceFile(const TraceFile&) = delete;
    TraceFile& operator=(const TraceFile&) = delete;

    void add_span(std::string_view name, std::string_view category, double start, double end);
    void add_count(std::string_view name, double time, double value);
    void flush();

private:
    /// Up to the end of its name.
    void begin_event(std::string_view name);
    /// False if the file didn't take it.
    bool write_pending();

    std::filesystem::path path_;
    const Log& log_;
    std::ofstream stream_;
    bool seekable_ = false;
    std::string pending_;
    std::uint64_t written_ = 0;
};

} // namespace molt
