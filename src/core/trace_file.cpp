#include "core/trace_file.h"

#include "core/error.h"
#include "core/last_error.h"
#include "core/utf8.h"

#include <cmath>

namespace molt {
namespace {

constexpr std::string_view opening = R"({"displayTimeUnit":"ms","traceEvents":[
{"name":"process_name","ph":"M","pid":1,"tid":1,"args":{"name":"Molt"}},
{"name":"thread_name","ph":"M","pid":1,"tid":1,"args":{"name":"game"}})";
constexpr std::string_view closing = "\n]}\n";
constexpr std::size_t most_pending = 256 << 10;

/// Ends are rounded, not lengths, so that a span never pokes out of the one around it.
std::int64_t nanoseconds(double seconds) {
    return std::llround(seconds * 1e9);
}

void append_microseconds(std::string& json, std::string_view field, std::int64_t nanoseconds) {
    json += field;
    json += std::to_string(nanoseconds / 1000);
    const std::size_t point = json.size();
    json += std::to_string(1000 + nanoseconds % 1000);
    json[point] = '.';
}

} // namespace

TraceFile::TraceFile(std::filesystem::path path, const Log& log)
    : path_(std::move(path)), log_(log), pending_(opening) {
    std::error_code ignored;
    if (path_.has_parent_path()) std::filesystem::create_directories(path_.parent_path(), ignored);
    stream_.rdbuf()->pubsetbuf(nullptr, 0);
    stream_.open(path_, std::ios::binary);
    seekable_ = std::filesystem::is_regular_file(path_, ignored);
    if (!stream_ || !write_pending()) fail("{}: can't be written: {}", to_utf8(path_), last_error());
}

TraceFile::~TraceFile() {
    if (stream_.is_open() && write_pending() && !seekable_) stream_ << closing;
}

void TraceFile::begin_event(std::string_view name) {
    if (pending_.size() > most_pending) flush();
    pending_ += ",\n{\"name\":\"";
    for (std::size_t offset = 0; offset < name.size();) {
        const std::size_t start = offset;
        const char32_t c = next_character(name, offset);
        if (c < ' ' || c == '"' || c == '\\' || c == replacement_character)
            pending_ += fmt("\\u{:04x}", static_cast<unsigned>(c));
        else
            pending_ += name.substr(start, offset - start);
    }
}

void TraceFile::add_span(std::string_view name, std::string_view category, double start, double end) {
    begin_event(name);
    pending_.append(R"(","cat":")").append(category).append(R"(","ph":"X","pid":1,"tid":1)");
    append_microseconds(pending_, R"(,"ts":)", nanoseconds(start));
    append_microseconds(pending_, R"(,"dur":)", nanoseconds(end) - nanoseconds(start));
    pending_ += '}';
}

void TraceFile::add_count(std::string_view name, double time, double value) {
    begin_event(name);
    append_microseconds(pending_, R"(","ph":"C","pid":1,"tid":1,"ts":)", nanoseconds(time));
    pending_ += fmt(R"(,"args":{{"value":{}}}}})", value);
}

bool TraceFile::write_pending() {
    const std::size_t events = pending_.size();
    if (seekable_) {
        stream_.seekp(static_cast<std::streamoff>(written_));
        pending_ += closing;
    }
    const bool good = static_cast<bool>(stream_ << pending_ << std::flush);
    if (good) written_ += events;
    pending_.clear();
    return good;
}

void TraceFile::flush() {
    if (!stream_.is_open()) {
        pending_.clear();
        return;
    }
    const bool good = write_pending();
    if (good && written_ < longest) return;
    log_.warn(fmt("{}: the profile ends here: {}", to_utf8(path_),
                  good ? fmt("it has reached {} GiB", longest >> 30) : last_error()));
    // Take back any half-written event.
    stream_.clear();
    if (seekable_) stream_.seekp(static_cast<std::streamoff>(written_));
    stream_ << closing;
    stream_.close();
    std::error_code ignored;
    if (seekable_) std::filesystem::resize_file(path_, written_ + closing.size(), ignored);
}

} // namespace molt
