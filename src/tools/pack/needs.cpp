#include "tools/pack/needs.h"

#include "core/bytes.h"
#include "core/utf8.h"
#include "gpu/shaders/strings.h"
#include "lua/generated.h"
#include "lua/survey.h"
#include "media/model.h"
#include "media/model/formats.h"
#include "tools/pack/interruption.h"
#include "tools/pack/letter_case.h"

namespace molt::tools {
namespace {

using gpu::is_one_of;

/// Images are told apart by content, so an SVG can have any name.
bool looks_like_svg(std::string_view bytes) {
    constexpr std::size_t searched = 4096;
    const std::string start = decode_text_file(bytes.substr(0, searched));
    return gpu::trimmed(start).starts_with('<') && gpu::contains(start, "<svg") &&
           !gpu::contains(start, "<html");
}

/// So can a sound.
bool looks_like_sound(std::string_view bytes) {
    if (bytes.starts_with("RIFF") || bytes.starts_with("RIFX") || bytes.starts_with("RF64"))
        return bytes.size() >= 12 && bytes.substr(8, 4) == "WAVE"; // and not WebP
    // The header of an MP3 frame of layer III or II. That of layer I is also UTF-16's byte order mark.
    const unsigned frame = big_endian(bytes.substr(0, 2)) & 0xffe6;
    return frame == 0xffe2 || frame == 0xffe4 || bytes.starts_with("OggS") || bytes.starts_with("fLaC") ||
           bytes.starts_with("ID3");
}

std::string_view module_for_file(const std::string& path, std::string_view bytes) {
    const std::string ending = models::ending_of(path);
    if (is_glsl_path(path)) return "glsl";
    if (is_model_path(path)) return "models";
    if (is_one_of(ending, "svg svgz") || looks_like_svg(bytes)) return "svg";
    if (is_one_of(ending, "wav ogg opus flac mp3") || looks_like_sound(bytes)) return "sound";
    return "";
}

/// `world` is known by many names, and a game may have a `physics` of its own.
bool is_physics(std::string_view field) {
    return field.ends_with(".Body") || field.ends_with(".physics3d") || field == "molt.physics";
}

void check_quoted_paths(const LetterCase& letter_case, const std::string& path, std::string_view text) {
    for (int line = 1; !text.empty(); ++line)
        for (std::string_view rest = gpu::after(gpu::take_line(text), "\""); !rest.empty();
             rest = gpu::after(gpu::after(rest, "\""), "\""))
            letter_case.check_path(path, line, gpu::before(rest, "\""));
}

} // namespace

bool is_glsl_path(const std::string& path) {
    return is_one_of(models::ending_of(path), "vert frag comp glsl");
}

std::set<std::string> find_needs(const Files& files, const Items& packed, const Log& log) {
    const LetterCase letter_case(packed, log);
    std::set<std::string> modules;
    for (const auto& [path, item] : packed) {
        if (path.ends_with('/')) continue;
        Interruption::check();
        const std::string bytes = item.content.empty() ? files.read(path) : item.content;
        if (const std::string_view module = module_for_file(path, bytes); !module.empty())
            modules.emplace(module);
        if (is_one_of(models::ending_of(path), "json gltf wgsl slang vert frag comp glsl"))
            check_quoted_paths(letter_case, path, bytes);
        if (!path.ends_with(".lua")) continue;

        const lua::Survey script = lua::survey(path, bytes);
        for (const auto& [text, line] : script.strings) {
            // Finding an origin is slow, so it is done only for what may be a path in the game.
            const bool path_like = text.find_first_of("./") != std::string::npos && !text.ends_with(".hx");
            if (const auto origin = path_like ? lua::origin_of_line(bytes, line) : std::nullopt)
                letter_case.check_path(std::string(origin->file), origin->line, text);
            else
                letter_case.check_path(path, line, text);
        }
        for (const auto& [name, line] : script.required) letter_case.check_module(path, line, name);
        if (std::ranges::any_of(script.fields, is_physics, &lua::Survey::Mention::text))
            modules.emplace("physics");
    }
    return modules;
}

} // namespace molt::tools
