#include "lua/generated.h"

#include "core/error.h"
#include "gpu/shaders/strings.h"
#include "lua/reload/bytecode.h"

#include <algorithm>

namespace molt::lua {
namespace {

struct Mark {
    int at = 0; ///< Its own line.
    Origin origin;
};

using gpu::take_line;

std::vector<Mark> marks_in(std::string_view text) {
    std::vector<Mark> marks;
    for (int at = 1; !text.empty(); ++at) {
        std::string_view line = take_line(text);
        line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
        if (!line.starts_with(mark_opening)) continue;
        line = line.substr(0, line.find("]]")).substr(mark_opening.size());
        Mark mark{at, {line.substr(line.find(' ') + 1)}};
        mark.origin.line = gpu::leading_number(line);
        // What follows a NUL in a function's source is the reloader's tag.
        if (mark.origin.line > 0 && line.find('\0') == std::string_view::npos) marks.push_back(mark);
    }
    return marks;
}

/// The last of `marks` up to `line`, or else the first.
const Mark& mark_for(const std::vector<Mark>& marks, int line) {
    const auto after = std::ranges::upper_bound(marks, line, {}, &Mark::at);
    return after == marks.begin() ? *after : after[-1];
}

/// Those in `proto` but in none of its inner functions, less any that were inlined from another file.
std::vector<Mark> own_marks(const Proto& proto, const std::vector<Mark>& all) {
    const auto after = [&](std::uint64_t line) {
        return std::ranges::upper_bound(all, static_cast<int>(line), {}, &Mark::at);
    };
    std::vector<Mark> own;
    auto next = after(proto.first_line);
    const auto take_until = [&](std::uint64_t line) {
        for (const auto end = after(line); next < end; ++next)
            if (own.empty() || next->origin.file == own[0].origin.file) own.push_back(*next);
    };
    for (const Proto& child : proto.children) {
        take_until(child.first_line);
        next = std::max(next, after(child.last_line));
    }
    take_until(proto.last_line);
    return own;
}

/// `marks` is not empty if `proto` has an origin.
void trace(Proto& proto, const std::vector<Mark>& marks, const std::vector<Mark>& all) {
    for (Proto& child : proto.children) {
        std::vector<Mark> own = own_marks(child, all);
        if (own.empty() && !marks.empty()) own.push_back(mark_for(marks, static_cast<int>(child.first_line)));
        trace(child, own, all);
    }
    if (marks.empty()) {
        proto.source = fmt("={}", library_name);
        set_lines(proto, {});
        return;
    }
    std::vector<int> lines = lines_of(proto);
    for (int& line : lines) line = mark_for(marks, line).origin.line;
    proto.source = fmt("@{}", marks[0].origin.file);
    proto.first_line = static_cast<std::uint64_t>(marks.front().origin.line);
    proto.last_line = static_cast<std::uint64_t>(marks.back().origin.line);
    set_lines(proto, lines);
    keep_frames(proto); // or `return f()` would be missing from tracebacks
}

} // namespace

std::optional<Origin> origin_of_line(std::string_view text, int line) {
    if (!text.starts_with(generated_header)) return std::nullopt;
    const std::vector<Mark> marks = marks_in(text);
    if (marks.empty() || marks[0].at > line) return std::nullopt;
    return mark_for(marks, line).origin;
}

void trace_to_origins(Proto& chunk, std::string_view text) {
    trace(chunk, {}, marks_in(text));
}

std::vector<std::string> edited_files(const std::string& path, std::string_view text) {
    if (!text.starts_with(generated_header)) return {path};
    take_line(text);
    std::vector<std::string> files;
    while (text.starts_with(edited_header)) files.emplace_back(take_line(text).substr(edited_header.size()));
    return files;
}

} // namespace molt::lua
