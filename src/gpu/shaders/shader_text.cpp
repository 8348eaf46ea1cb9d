#include "gpu/shaders/shader_text.h"

#include "core/error.h"
#include "gpu/shaders/limits.h"
#include "gpu/shaders/shader_files.h"
#include "gpu/shaders/strings.h"

namespace molt::gpu {
namespace {

/// How many block comments are open after `line`, given how many were before it.
int comments_open_after(std::string_view line, int open) {
    for (std::size_t at = 0; at + 1 < line.size(); ++at) {
        const std::string_view pair = line.substr(at, 2);
        if (pair == "//" && open == 0) break;
        if (pair == "/*" || (pair == "*/" && open > 0)) {
            open += pair == "/*" ? 1 : -1;
            ++at;
        }
    }
    return open;
}

} // namespace

ShaderText::ShaderText(std::string_view name, std::string_view text) : names_{std::string(name)} {
    for (int number = 1; !text.empty(); ++number) append(take_line(text), 0, number);
}

ShaderText::ShaderText(const ShaderFiles& files, const std::string& path) : originals_(&files) {
    add_file(files, path, files.read(path));
}

ShaderText ShaderText::derived(const ShaderFiles& files, const std::string& name) {
    ShaderText result(name, "");
    result.originals_ = &files;
    return result;
}

void ShaderText::add_line(std::string_view line, const std::string& file, int number) {
    const auto index = static_cast<std::size_t>(std::ranges::find(names_, file) - names_.begin());
    if (index == names_.size()) names_.push_back(file);
    append(line, index, number);
}

ShaderText ShaderText::edited(std::string_view text) const {
    ShaderText result(name(), "");
    result.originals_ = originals_;
    result.names_ = names_;
    for (const Line& line : lines_) result.append(take_line(text), line.file, line.number);
    return result;
}

void ShaderText::append(std::string_view line, std::size_t file, int number) {
    lines_.push_back({text_.size(), file, number});
    text_.append(line) += '\n';
}

void ShaderText::add_file(const ShaderFiles& files, const std::string& path, std::string_view content) {
    const std::size_t file = names_.size();
    names_.push_back(path);
    bytes_read_ += content.size();
    int open = 0, opened_on = 0;
    for (int number = 1; !content.empty(); ++number) {
        const std::string_view line = take_line(content);
        if (open == 0 && trimmed(line).starts_with('#')) {
            append("", file, number);
            include(files, path, number, trimmed(trimmed(line).substr(1)));
            continue;
        }
        if (open == 0) opened_on = number;
        open = comments_open_after(line, open);
        append(line, file, number);
    }
    if (open > 0) files.fail_at(path, opened_on, "this comment never ends; in WGSL each /* needs its own */");
}

void ShaderText::include(const ShaderFiles& files, const std::string& from, int number,
                         std::string_view directive) {
    const std::string_view quoted = after(directive, "\""), rest = trimmed(after(quoted, "\""));
    const bool ends = rest.empty() || rest.starts_with("//") ||
                      (rest.starts_with("/*") && rest.ends_with("*/") && comments_open_after(rest, 0) == 0);
    if (trimmed(before(directive, "\"")) != "include" || !contains(quoted, "\"") || !ends)
        files.fail_at(from, number, "the only line that can start with # in WGSL is #include \"file\"");
    std::string path, content;
    try {
        path = path_beside(from, before(quoted, "\""));
        if (std::ranges::find(names_, path) != names_.end()) return;
        content = files.read(path);
        check_whole(names_.size() + 1, bytes_read_ + content.size());
    } catch (const Error& error) {
        files.fail_at(from, number, error.what());
    }
    add_file(files, path, content);
}

int ShaderText::line_of(std::string_view part) const {
    const auto offset = static_cast<std::size_t>(part.data() - text_.data());
    return static_cast<int>(std::ranges::upper_bound(lines_, offset, {}, &Line::start) - lines_.begin());
}

const ShaderText::Line* ShaderText::find(int line) const {
    if (line < 1 || lines_.empty()) return nullptr;
    const Line& found = lines_[std::min<std::size_t>(line, lines_.size()) - 1];
    return found.number > 0 ? &found : nullptr;
}

std::string ShaderText::where(int line) const {
    const Line* found = find(line);
    return found ? fmt("{}:{}", names_[found->file], found->number) : name();
}

void ShaderText::fail_at(int line, std::string_view what) const {
    const Line* found = find(line);
    if (!found) fail_with_line(name(), what, 0, "");
    if (originals_) originals_->fail_at(names_[found->file], found->number, what);
    fail_with_line(where(line), what, found->number,
                   before(std::string_view(text_).substr(found->start), "\n"));
}

} // namespace molt::gpu
