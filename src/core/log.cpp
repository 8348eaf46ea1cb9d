#include "core/log.h"

#include <cstdio>

namespace molt {
namespace {

void write_to_stderr(Log::Level level, std::string_view message) {
    std::string line = "molt: ";
    if (level == Log::Level::Warning) line += "warning: ";
    if (level == Log::Level::Error) line += "error: ";
    line.append(message).push_back('\n');
    std::fwrite(line.data(), 1, line.size(), stderr);
}

} // namespace

Log::Log() : sink_(write_to_stderr) {}

} // namespace molt
