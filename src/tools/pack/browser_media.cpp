#include "tools/pack/browser_media.h"

#include "core/error.h"
#include "core/hash.h"
#include "gpu/shaders/shader_files.h"
#include "gpu/shaders/slang/sources.h"
#include "media/browser_formats.h"
#include "media/model/stored.h"
#include "media/sound/containers.h"
#include "tools/pack/game_zip.h"
#include "tools/pack/interruption.h"

#include <algorithm>

namespace molt::tools {
namespace {

/// From this, web/player/slang.ts tells whether a game's Slang is still what was compiled.
constexpr std::string_view slang_sources_path = ".molt/slang/sources.txt";

void add_slang(const Files& files, Items& items) {
    const std::vector<std::string> paths = add_precompiled_slang(files, items);
    if (paths.empty()) return;

    std::set<std::string> asked_for;
    for (const std::string& path : paths) (void)gpu::slang::gather_sources({files, asked_for}, path);
    std::string list = "molt slang sources 1\n";
    for (const std::string& path : asked_for)
        if (items.contains(path)) list += fmt("{:016x} {}\n", stable_hash(files.read(path)), path);
    items[std::string(slang_sources_path)].content = std::move(list);
}

/// True if an image within the model needs the full engine. As natively, a broken model is an error only for
/// a game that asks for it.
bool add_model(const Files& files, const std::string& path, Items& items, const Log& log) {
    const auto read_packed = [&](const std::string& name) {
        const std::string normal = normalize_path(name);
        const auto found = items.find(normal);
        if (found != items.end() && !found->second.content.empty()) return found->second.content;
        std::string bytes = files.read(normal);
        if (found == items.end()) fail("{}: is left out of a pack", normal);
        return bytes;
    };
    models::StoredFile stored = models::store(path, read_packed);
    items[stored.path].content = std::move(stored.content);
    if (!stored.failure.empty()) {
        log.warn(fmt("{}: {}", path, stored.failure));
        return false;
    }
    return std::ranges::any_of(models::read_stored(path, read_packed(path), read_packed).images,
                               needs_full_engine, &models::ImageSource::bytes);
}

} // namespace

bool add_browser_media(const Files& files, Items& items, const Log& log) {
    bool full = false;
    std::vector<std::string> model_paths;
    for (auto& [path, item] : items) {
        if (path.ends_with('/')) continue;
        Interruption::check();
        if (is_model_path(path)) model_paths.push_back(path);
        const std::string bytes = item.content.empty() ? files.read(path) : item.content;
        full |= needs_full_engine(bytes);
        try {
            if (is_rare_wav(bytes)) item = {.content = as_plain_wav(bytes)};
        } catch (const Error& error) {
            log.warn(fmt("{}: {}", path, error.what()));
        }
    }
    for (const std::string& path : model_paths) {
        Interruption::check();
        full |= add_model(files, path, items, log);
    }
    add_slang(files, items);
    return full;
}

} // namespace molt::tools
