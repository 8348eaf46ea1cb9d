#include "files/history.h"

#include <algorithm>

namespace molt {

void FileHistory::note(const std::string& path, std::optional<std::string_view> content) {
    if (forgotten_) return;
    std::vector<Note>& notes = files_[path];
    if (!notes.empty() && (shown_ || (notes.back().kept && notes.back().content == content))) return;
    const std::size_t size = content ? content->size() : 0;
    const bool kept =
        size <= small || (size <= largest && (bytes_ + size <= budget ||
                                              content.value_or("").find('\0') == std::string_view::npos));
    if (!kept && !notes.empty() && !notes.back().kept) return;
    bytes_ += sizeof(Note) + path.size() + (kept ? size : 0);
    notes.push_back({notes.empty() ? 0 : ++version_, kept ? Content(content) : Content(), kept});
    if (bytes_ <= most || shown_) return;
    files_ = StringMap<std::vector<Note>>();
    bytes_ = 0;
    forgotten_ = true;
}

bool FileHistory::lacks(const std::string& path) const {
    const auto found = files_.find(path);
    if (found == files_.end()) return !forgotten_;
    return found->second.back().kept && !found->second.back().content;
}

const FileHistory::Content* FileHistory::shown(const std::string& path) const {
    const auto found = files_.find(path);
    if (!shown_ || found == files_.end()) return nullptr;
    const Note& note = std::ranges::upper_bound(found->second, *shown_, {}, &Note::version)[-1];
    return note.kept ? &note.content : nullptr;
}

} // namespace molt
