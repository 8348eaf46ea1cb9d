#include "gpu/shaders/shader_files.h"

#include "core/error.h"
#include "core/utf8.h"
#include "files/files.h"
#include "gpu/shaders/clean_text.h"
#include "gpu/shaders/strings.h"

namespace molt::gpu {
namespace {

constexpr std::size_t max_file_mebibytes = 4;

/// At most `longest` bytes, cut between characters.
std::string shortened(std::string_view text, std::size_t longest) {
    if (text.size() <= longest) return std::string(text);
    while (longest > 0 && (text[longest] & 0xc0) == 0x80) --longest;
    return fmt("{}...", text.substr(0, longest));
}

} // namespace

bool ShaderFiles::exists(const std::string& path) const {
    asked_for_.insert(path);
    if (!reader_) return files_.exists(path);
    try {
        (void)reader_(path);
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::string ShaderFiles::read(const std::string& path) const {
    asked_for_.insert(path);
    const std::string raw = reader_ ? reader_(path) : files_.read(path);
    if (raw.size() > max_file_mebibytes << 20)
        fail("{}: a shader's file can have at most {} MiB", path, max_file_mebibytes);
    std::string text = clean_text(decode_text_file(raw));
    if (!text.ends_with('\n')) text += '\n';
    return text;
}

void ShaderFiles::fail_at(const std::string& path, int line, std::string_view what) const {
    if (line < 1) fail_with_line(path, what, 0, "");
    const std::string text = exists(path) ? read(path) : "";
    std::string_view rest = text, source;
    int reached = 0;
    // An error at the end of a file is said to be after its last line.
    for (; reached < line && !rest.empty(); ++reached) source = take_line(rest);
    fail_with_line(fmt("{}:{}", path, std::max(reached, 1)), what, reached, source);
}

std::string path_beside(std::string_view from, std::string_view name) {
    if (name.starts_with('/')) return normalize_path(name); // which says why not
    return normalize_path(fmt("{}{}", from.substr(0, from.rfind('/') + 1), name));
}

void fail_with_line(std::string_view where, std::string_view what, int line, std::string_view source) {
    source = trimmed(source);
    fail("{}: {}{}", where, shortened(what, 400),
         source.empty() ? "" : fmt("\n  {} | {}", line, shortened(source, 200)));
}

} // namespace molt::gpu
