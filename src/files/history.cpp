#include "files/history.h"

#include <algorithm>

namespace molt {

void FileHistory::note(const std::string& path, std::optional<std::string_view> content) {
    std::vector<Note>& notes = files_[path];
    if (!notes.empty() && (shown_ || notes.back().version == version_)) return;
    const bool too_large = content && content->size() > largest_other &&
                           (content->size() > largest_text || content->find('\0') != std::string_view::npos);
    if (!notes.empty() && notes.back().too_large == too_large &&
        (too_large || notes.back().content == content))
        return;
    notes.push_back({version_, too_large ? Content() : Content(content), too_large});
}

const FileHistory::Content* FileHistory::shown(const std::string& path) const {
    const auto found = files_.find(path);
    if (!shown_ || found == files_.end()) return nullptr;
    const std::vector<Note>& notes = found->second;
    const auto later = std::ranges::upper_bound(notes, *shown_, {}, &Note::version);
    const Note& note = later == notes.begin() ? *later : later[-1];
    return note.too_large ? nullptr : &note.content;
}

} // namespace molt
