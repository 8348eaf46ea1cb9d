#include "runtime/save_slot.h"

#include "core/utf8.h"
#include "files/disk.h"
#include "files/durable.h"
#include "files/save_file.h"
#include "runtime/engine.h"
#include "runtime/journal/storage.h"
#include "runtime/journal/words.h"

namespace molt {
namespace {

void check_name(std::string_view name) {
    if (name.empty()) fail("a save needs a name, such as \"slot1\"");
    if (name.size() > SaveSlot::longest_name)
        fail("a save's name may be {} bytes long, not {}", SaveSlot::longest_name, name.size());
    if (name.starts_with('.') || name.find_first_of("/\\") != std::string_view::npos)
        fail("{} can't name a save: a name is not a path, so it has no slash and doesn't start with a dot",
             quoted_word(name));
    constexpr std::u32string_view forbidden = U":*?\"<>|\x7f";
    for (std::size_t offset = 0; offset < name.size();) {
        const char32_t c = next_character(name, offset);
        if (c < ' ' || c == replacement_character || forbidden.find(c) != std::u32string_view::npos)
            fail("{} can't name a save: use UTF-8 text with no control characters and none of :*?\"<>|",
                 quoted_word(name));
    }
}

} // namespace

SaveSlot::SaveSlot(Engine& engine, std::string_view name) : engine_(engine), name_(name) {
    check_name(name);
    path_ = fmt("saves/{}.save", name);
}

void SaveSlot::open(std::string_view file, FunctionRef<void(std::string_view)> decode) const {
    try {
        decode(body_of(file));
    } catch (const SaveDamage& damage) {
        std::string kept;
        try {
            kept = fmt("A copy is kept as {} in the game's data folder", keep_aside(file));
        } catch (const Error& error) {
            kept = fmt("No copy could be kept: {}", error.what());
        }
        fail("the save \"{}\" is damaged: {}. {}", name_, damage.what(), kept);
    }
}

void SaveSlot::check_missing() const {
    if (engine_.storage().blocked(path_))
        fail("the save \"{}\" can't be read: {} in the game's data folder is not a file", name_, path_);
}

void SaveSlot::write(std::string_view body) const {
    (void)make_way();
    store(path_, SaveFile::wrap(body));
}

bool SaveSlot::remove() const {
    const bool existed = make_way();
    remove_durably(engine_.storage().path_for_writing(path_, true), path_);
    return existed;
}

std::string_view SaveSlot::body_of(std::string_view file) const {
    const SaveFile parsed = SaveFile::parse(file);
    if (parsed.version > save_version)
        fail("the save \"{}\" is in format version {}, from a newer Molt; this one knows version {}, and "
             "leaves it alone",
             name_, parsed.version, save_version);
    return parsed.body;
}

bool SaveSlot::make_way() const {
    const std::optional<std::string> old = load(path_);
    try {
        if (old) (void)body_of(*old);
    } catch (const SaveDamage&) {
        (void)keep_aside(*old);
    }
    return old.has_value();
}

std::string SaveSlot::keep_aside(std::string_view file) const {
    for (int number = 1;; ++number) {
        std::string path = fmt("{}.damaged-{}", path_, number);
        const std::optional<std::string> there = load(path);
        if (there && *there != file) continue;
        if (!there) {
            store(path, file);
            engine_.log().warn(fmt("the save \"{}\" is damaged; a copy is kept as {}", name_,
                                   to_utf8(engine_.storage().find(path).value_or(path))));
        }
        return path;
    }
}

std::optional<std::string> SaveSlot::load(const std::string& path) const {
    const std::optional<std::filesystem::path> file = engine_.storage().find(path);
    return file ? std::optional(read_file(*file, path)) : std::nullopt;
}

void SaveSlot::store(const std::string& path, std::string_view content) const {
    Storage& storage = engine_.storage();
    const std::filesystem::path file = storage.path_for_writing(path, true);
    // A rewind repeats every write so far, on copies that aren't worth a wait for the disk.
    storage.sealed ? write_file(file, content) : write_durably(file, content, path);
}

} // namespace molt
