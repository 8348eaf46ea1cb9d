#include "runtime/journal/recording.h"

#include "core/error.h"
#include "core/last_error.h"
#include "core/utf8.h"

namespace molt {

Recording::Recording(std::filesystem::path file, const Log& log) : file_(std::move(file)), log_(log) {
    std::error_code ignored;
    std::filesystem::create_directories(file_.parent_path(), ignored);
    stream_.open(file_, std::ios::binary | std::ios::app);
    if (!stream_) fail("{}: can't be written: {}", to_utf8(file_), last_error());
    seekable_ = std::filesystem::is_regular_file(file_, ignored);
}

Recording::~Recording() {
    if (!seekable_ && stream_) stream_ << closing_;
}

void Recording::start(std::string_view lines, std::string closing) {
    if (seekable_) {
        stream_ = std::ofstream(file_, std::ios::binary);
        if (!stream_) log_.error(fmt("{}: {}; the recording ends here", to_utf8(file_), last_error()));
    }
    closing_ = std::move(closing);
    closing_at_ = 0;
    add(lines);
}

void Recording::add(std::string_view lines) {
    if (!seekable_) {
        write(lines);
        return;
    }
    stream_.seekp(closing_at_);
    write(std::string(lines) + closing_);
    closing_at_ += std::ssize(lines);
}

void Recording::close_with(std::string closing) {
    closing_ = std::move(closing);
    add("");
}

void Recording::write(std::string_view bytes) {
    if (!stream_) return;
    stream_ << bytes << std::flush;
    if (!stream_) log_.error(fmt("{}: {}; the recording ends here", to_utf8(file_), last_error()));
}

} // namespace molt
