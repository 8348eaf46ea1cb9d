#include "tools/haxe/messages.h"

#include "core/utf8.h"
#include "files/disk.h"
#include "gpu/shaders/strings.h"
#include "runtime/script_error.h"

#include <algorithm>

namespace molt::tools::haxe {
namespace {

namespace fs = std::filesystem;

constexpr int most_errors = 8;

/// A line like "src/Main.hx:3: characters 5-9 : Unknown identifier : x".
struct Placed {
    std::string_view file, text;
    int line = 0;
};

std::optional<Placed> placed(std::string_view said) {
    constexpr std::string_view ending = ".hx:";
    const std::size_t at = said.find(ending);
    if (at == std::string_view::npos) return std::nullopt;
    Placed found{said.substr(0, at + ending.size() - 1)};
    const std::string_view rest = said.substr(at + ending.size());
    found.line = gpu::leading_number(rest);
    found.text = gpu::after(rest, ": ");
    if (found.text.starts_with("character") || found.text.starts_with("lines "))
        found.text = gpu::after(found.text, " : ");
    return found.line > 0 ? std::optional(found) : std::nullopt;
}

std::string show(const Placed& message, const fs::path& folder) {
    if (message.text == "This class is not available on this target") {
        std::string name(gpu::before(gpu::after(message.file, "/std/"), ".hx"));
        std::ranges::replace(name, '/', '.');
        if (!name.empty()) return fmt("{} can't be used in a Molt game: Haxe has none for Lua", name);
    }
    const fs::path path = (folder / to_path(message.file)).lexically_normal();
    const std::string inside = to_utf8(path.lexically_relative(folder));
    ScriptError error(fmt("{}:{}: {}", inside.starts_with("..") ? std::string(message.file) : inside,
                          message.line, message.text));
    try {
        error.show_line(decode_text_file(read_file(path)), message.line);
    } catch (const Error&) {
        return error.what(); // the file has gone since
    }
    return error.report();
}

} // namespace

Messages Messages::of(std::string_view said, bool succeeded, const fs::path& folder) {
    Messages messages;
    std::string* list = succeeded ? &messages.remarks : &messages.errors;
    int errors = 0;
    while (!said.empty()) {
        const std::string_view line = gpu::trimmed(gpu::take_line(said));
        if (line.empty()) continue;
        std::optional<Placed> message = placed(line);
        std::string shown(line);
        if (message && message->text.starts_with("... ")) { // more about the one before
            shown = fmt("  {}", message->text.substr(4));
        } else if (message) {
            const bool warning = message->text.starts_with("Warning : ");
            if (warning) message->text = gpu::after(message->text, " : ");
            list = warning || succeeded ? &messages.remarks : &messages.errors;
            errors += list == &messages.errors ? 1 : 0;
            shown = show(*message, folder);
        } else if (!succeeded) {
            list = &messages.errors;
        }
        if (list == &messages.errors && errors > most_errors) continue;
        *list += (list->empty() ? "" : "\n") + shown;
    }
    if (errors > most_errors) messages.errors += fmt("\nand {} more errors", errors - most_errors);
    return messages;
}

} // namespace molt::tools::haxe
