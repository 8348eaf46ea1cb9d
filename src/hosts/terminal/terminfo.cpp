#include "hosts/terminal/terminfo.h"

#include "core/error.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <ranges>

// Last, since they make macros of ordinary words.
#define NCURSES_NOMACROS
#include <curses.h>
#include <term.h>

namespace molt::terminal {
namespace {

constexpr std::string_view system_folders =
    "/etc/terminfo:/lib/terminfo:/usr/share/terminfo:/usr/lib/terminfo:/usr/local/share/terminfo:"
    "/run/current-system/sw/share/terminfo";
constexpr std::string_view advice = "set it to your terminal's type, such as TERM=xterm-256color";
constexpr std::size_t largest_entry = 32768;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// The system's compiled entry, in the form that ncurses takes from the variable TERMINFO. Our ncurses
/// would look only under its own prefix, and only in folders named like 78/, where Linux has x/.
std::optional<std::string> system_entry(const std::string& name) {
    if (name.find('/') != std::string::npos) return std::nullopt;
    const std::string folders = fmt("{}:{}/.terminfo:{}:{}", variable("TERMINFO"), variable("HOME"),
                                    variable("TERMINFO_DIRS"), system_folders);
    const auto hex = [](char byte) { return fmt("{:02x}", static_cast<unsigned char>(byte)); };
    for (const auto folder : std::views::split(folders, ':'))
        for (const std::string& initial : {name.substr(0, 1), hex(name[0])}) {
            if (folder.empty()) continue;
            std::ifstream file(std::filesystem::path(folder.begin(), folder.end()) / initial / name,
                               std::ios::binary);
            std::string entry;
            for (char byte = 0; entry.size() < 2 * largest_entry && file.get(byte);) entry += hex(byte);
            if (!entry.empty()) return "hex:" + entry;
        }
    return std::nullopt;
}

bool load(const std::string& name, int descriptor) {
    int status = 0;
    if (const auto entry = system_entry(name)) {
        const std::string before = variable("TERMINFO");
        setenv("TERMINFO", entry->c_str(), 1);
        const int result = setupterm(name.c_str(), descriptor, &status);
        before.empty() ? unsetenv("TERMINFO") : setenv("TERMINFO", before.c_str(), 1);
        if (result == OK) return true;
    }
    return setupterm(name.c_str(), descriptor, &status) == OK;
}

/// Without the delays, like $<5>, that only hardware on a serial line needed.
std::string unpadded(const char* bytes) {
    std::string text = bytes ? bytes : "";
    for (std::size_t at = 0; (at = text.find("$<", at)) != std::string::npos;)
        text.erase(at, std::min(text.find('>', at), text.size()) - at + 1);
    return text;
}

std::string capability(const char* name) {
    return unpadded(tigetstr(name));
}

Depth find_depth() {
    if (!variable("NO_COLOR").empty()) return Depth::None;
    const std::string claim = variable("COLORTERM");
    const int count = tigetstr("setaf") && tigetstr("setab") ? tigetnum("colors") : 0;
    if (count < 8) return Depth::None;
    if (claim == "truecolor" || claim == "24bit" || tigetflag("RGB") > 0 || tigetflag("Tc") > 0 ||
        count > 256)
        return Depth::True;
    return count == 256 ? Depth::Indexed : count >= 16 ? Depth::Sixteen : Depth::Eight;
}

/// A locale of C, or none, says nothing of the terminal: it is what SSH and containers leave. So UTF-8 is
/// assumed unless another encoding is named. The locale is never set, since a game's results follow it.
bool takes_utf8(const std::string& name) {
    std::string locale;
    for (const char* source : {"LC_ALL", "LC_CTYPE", "LANG"})
        if (locale.empty()) locale = variable(source);
    const std::size_t dot = locale.find('.');
    if (dot == std::string::npos) return !name.starts_with("vt") || name.starts_with("vte");
    const std::string encoding = locale.substr(dot + 1, 3);
    return encoding == "UTF" || encoding == "utf";
}

} // namespace

Terminfo::Terminfo(int descriptor) : previous_(cur_term), description_{.name = variable("TERM")} {
    const std::string& name = description_.name;
    if (name.empty()) fail("the variable TERM is not set, so the terminal is unknown; {}", advice);
    if (!load(name, descriptor))
        fail("unknown terminal: this system has no terminfo entry for TERM={}; {}", name, advice);
    move_ = tigetstr("cup");
    if (!move_ || !tigetstr("clear")) {
        del_curterm(set_curterm(static_cast<TERMINAL*>(previous_)));
        fail("a terminal with TERM={} can't move its cursor, so it can't show a game; {}", name, advice);
    }
    describe();
}

Terminfo::~Terminfo() {
    del_curterm(set_curterm(static_cast<TERMINAL*>(previous_)));
}

void Terminfo::describe() {
    Description& is = description_;
    is.depth = find_depth();
    is.utf8 = takes_utf8(is.name);
    is.ansi = std::string_view(move_).starts_with("\33[");
    is.mouse = is.ansi && tigetstr("kmous");
    is.title = is.ansi && (tigetflag("XT") > 0 || capability("tsl").starts_with("\33]"));
    is.clear = capability("clear");
    is.plain = capability("sgr0");
    is.bold = capability("bold");
    is.reverse = capability("rev");
    is.enter = capability("smcup") + capability("smkx") + capability("civis");
    is.leave = is.plain + capability("cnorm") + capability("rmkx") +
               (tigetstr("rmcup") ? capability("rmcup") : is.clear);
    if (is.depth == Depth::None || is.depth == Depth::True) return;
    for (int index = 0; index < tigetnum("colors"); ++index) {
        is.color.push_back(unpadded(tiparm(tigetstr("setaf"), index)));
        is.background.push_back(unpadded(tiparm(tigetstr("setab"), index)));
    }
}

std::string Terminfo::move_to(int column, int row) const {
    return unpadded(tiparm(move_, row, column));
}

} // namespace molt::terminal
