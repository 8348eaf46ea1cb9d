#include "runtime/journal/recording.h"

#include "core/error.h"
#include "core/utf8.h"

#include <cerrno>

namespace molt {
namespace {

std::string last_error() {
    return std::generic_category().message(errno);
}

} // namespace

Recording::Recording(std::filesystem::path file, const Log& log) : file_(std::move(file)), log_(log) {
    std::error_code ignored;
    std::filesystem::create_directories(file_.parent_path(), ignored);
    stream_.open(file_, std::ios::binary | std::ios::app);
    if (!stream_) fail("{}: can't be written: {}", to_utf8(file_), last_error());
}

void Recording::start(std::string_view header) {
    std::error_code ignored; // a pipe can't be emptied
    std::filesystem::resize_file(file_, 0, ignored);
    add(header);
}

void Recording::add(std::string_view line) {
    if (!stream_) return;
    stream_ << line << std::flush;
    if (!stream_) log_.error(fmt("{}: {}; the recording ends here", to_utf8(file_), last_error()));
}

} // namespace molt
