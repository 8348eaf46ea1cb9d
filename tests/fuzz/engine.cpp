// Replays, saves, Lua's source and a terminal's input.

#include "core/error.h"
#include "files/save_file.h"
#include "hosts/terminal/parser.h"
#include "lua/reload/outline.h"
#include "lua/save/format.h"
#include "runtime/journal/replay.h"
#include "targets.h"

#include <algorithm>
#include <memory>

namespace molt::fuzz {
namespace {

using State = std::unique_ptr<lua_State, decltype(&lua_close)>;

std::string written(const Replay& replay) {
    std::string text = replay_header(replay.seed.value_or(0), replay.args);
    for (const Entry& entry : replay.entries) text += replay_line(entry);
    return text;
}

/// Gives "" if it compiles.
std::string syntax_error(lua_State* L, std::string_view source) {
    if (luaL_loadbufferx(L, source.data(), source.size(), "=fuzz", "t") == LUA_OK) return "";
    return lua_tostring(L, -1);
}

} // namespace

void replay(std::string_view bytes) {
    const Replay first = Replay::parse(bytes, "fuzz");
    require_no_error("what is written can be read", [&] {
        const std::string text = written(first);
        const Replay second = Replay::parse(text, "again");
        require(!second.torn && second.args == first.args && second.entries.size() == first.entries.size(),
                "writing loses nothing");
        require(written(second) == text, "a replay that is read and written stays the same");
    });
}

/// The bytes are a save's body, since no fuzzer would guess a checksum.
void save(std::string_view bytes) {
    const std::string file = SaveFile::wrap(bytes);
    require_no_error("a wrapped body is a save",
                     [&] { require(SaveFile::parse(file).body == bytes, "wrapping keeps the body"); });
    const State state(luaL_newstate(), lua_close);
    lua_State* L = state.get();
    lua::save::decode(L, bytes.starts_with("molt-save") ? SaveFile::parse(bytes).body : bytes);
    require(lua_gettop(L) == 1 && lua_istable(L, 1), "decoding pushes one table");
    require_no_error("what was loaded can be saved and loaded", [&] {
        const std::string body = lua::save::encode(L, 1);
        lua::save::decode(L, body);
        require(lua::save::encode(L, 2) == body, "a save that is loaded and saved stays the same");
    });
}

void lua_source(std::string_view bytes) {
    static_cast<void>(lua::literal_setting(bytes, "id")); // which comes before the compiler's verdict
    const State state(luaL_newstate(), lua_close);
    if (const std::string error = syntax_error(state.get(), bytes); !error.empty()) throw Error(error);
    const std::string probed = lua::add_probes(bytes);
    const auto lines = [](std::string_view text) { return std::ranges::count(text, '\n'); };
    require(lines(probed) - lines(bytes) <= 1, "probes add no line but the last");
    const std::string error = syntax_error(state.get(), probed);
    require(error.empty() || error.find("too many") != std::string::npos ||
                error.find("overflow") != std::string::npos,
            "a script with probes compiles, unless it is at a limit of Lua's; " + error);
    const std::vector<lua::FunctionText> functions = lua::outline(probed);
    require(std::ranges::count(functions, false, &lua::FunctionText::probe) ==
                    std::ssize(lua::outline(bytes)) ||
                bytes.find("__molt_") != std::string_view::npos,
            "probes hide no function");
}

void terminal_input(std::string_view bytes) {
    terminal::Parser whole, piecemeal;
    std::vector<terminal::Report> expected, got;
    whole.feed(bytes, expected);
    for (const char& byte : bytes) piecemeal.feed({&byte, 1}, got);
    require(got == expected, "how the bytes are split makes no difference");
    whole.give_up(expected);
    whole.feed("\33[?6c", expected);
    require(!whole.patience() && !expected.empty() &&
                expected.back() == terminal::Report(terminal::Receipt()),
            "nothing leaves the parser deaf");
}

} // namespace molt::fuzz
