#include "lua/library/sandbox.h"

#include "core/scoped.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "lua/errors.h"
#include "lua/file_key.h"
#include "lua/library/finalizers.h"
#include "runtime/engine.h"
#include "runtime/journal/storage.h"

#include <cerrno>
#include <cstdio>

namespace molt::lua {
namespace {

/// A stream over `content`, which must outlive it. A game's file may be in a zip, and have no path.
std::FILE* open_in_memory(std::string_view content) {
#ifdef _WIN32
    std::FILE* file = std::tmpfile();
    if (file) std::fwrite(content.data(), 1, content.size(), file);
    if (file) std::rewind(file);
    return file;
#else
    return fmemopen(const_cast<char*>(content.data()), content.size(), "rb");
#endif
}

int close_stream(lua_State* L) {
    const auto* stream = static_cast<luaL_Stream*>(luaL_checkudata(L, 1, LUA_FILEHANDLE));
    return luaL_fileresult(L, std::fclose(stream->f) == 0 ? 1 : 0, nullptr);
}

/// A file is closed until it has a closer.
luaL_Stream* push_closed_file(lua_State* L) {
    // Dead files mustn't use up the descriptors while they wait, as they would under a debugger's hook.
    if (lua_gc(L, LUA_GCISRUNNING) == 1) run_finalizers(L);
    auto* stream = new (lua_newuserdatauv(L, sizeof(luaL_Stream), 2)) luaL_Stream{};
    luaL_getmetatable(L, LUA_FILEHANDLE);
    set_script_metatable(L, -2);
    return stream;
}

/// Moves the stream of the file on top of the stack, which Lua would finalize itself, to one of ours.
void adopt_file(lua_State* L) {
    auto* theirs = static_cast<luaL_Stream*>(lua_touserdata(L, -1));
    luaL_Stream* ours = push_closed_file(L);
    *ours = std::exchange(*theirs, {});
    lua_pushnil(L);
    lua_setmetatable(L, -3);
}

/// What a reload knows the file on top of the stack by.
std::string identity_of_file(lua_State* L) {
    const std::optional<std::string_view> key = file_key(L, -1);
    return key ? std::string(*key) : fmt("{}", lua_topointer(L, -1));
}

int push_failure(lua_State* L, std::string_view message, int number) {
    lua_pushnil(L);
    push(L, message);
    lua_pushinteger(L, number);
    return 3;
}

/// What io and os return for the work of `body`, which fails by returning false or throwing.
int push_outcome(lua_State* L, const auto& body) {
    try {
        return luaL_fileresult(L, body() ? 1 : 0, lua_tostring(L, 1));
    } catch (const Error& error) {
        return push_failure(L, error.what(), EACCES);
    }
}

bool valid_mode(std::string_view mode) {
    if (mode.ends_with('b')) mode.remove_suffix(1);
    if (mode.ends_with('+')) mode.remove_suffix(1);
    return mode == "r" || mode == "w" || mode == "a";
}

} // namespace

Sandbox::Sandbox(Vm& vm) : vm_(vm) {
    lua_State* L = vm.state();
    const StackGuard guard(L);

    lua_getglobal(L, "io");
    io_lines_ = c_function(L, "lines");
    io_tmpfile_ = c_function(L, "tmpfile");
    io_popen_ = c_function(L, "popen");
    input_.choose = c_function(L, "input");
    output_.choose = c_function(L, "output");
    set_method<&Sandbox::open>(L, "io.open(path, mode)", *this);
    set_method<&Sandbox::lines>(L, "io.lines(path)", *this);
    set_method<&Sandbox::input>(L, "io.input(file)", *this);
    set_method<&Sandbox::output>(L, "io.output(file)", *this);
    set_method<&Sandbox::tmpfile>(L, "io.tmpfile()", *this);
    set_method<&Sandbox::popen>(L, "io.popen(command, mode)", *this);
    // Lua made these, and would finalize them itself if a script let go of them.
    for (const char* name : {"stdin", "stdout", "stderr"}) {
        lua_getfield(L, -1, name);
        luaL_ref(L, LUA_REGISTRYINDEX);
    }

    lua_getglobal(L, "os");
    os_setlocale_ = c_function(L, "setlocale");
    set_method<&Sandbox::remove>(L, "os.remove(path)", *this);
    set_method<&Sandbox::rename>(L, "os.rename(from, to)", *this);
    set_method<&Sandbox::exit>(L, "os.exit(code)", *this);
    set_method<&Sandbox::setlocale>(L, "os.setlocale(locale)", *this);
    for (const char* name : {"execute", "tmpname"}) gate(L, "os", name);

    lua_getglobal(L, "package");
    for (const char* name : {"loadlib", "searchpath"}) gate(L, "package", name);

    // Reading a C function's upvalues or locals would hand out what the engine relies on, too.
    lua_getglobal(L, "debug");
    for (const char* name :
         {"debug", "getlocal", "getmetatable", "getregistry", "getupvalue", "getuservalue", "sethook",
          "setlocal", "setmetatable", "setupvalue", "setuservalue", "upvalueid", "upvaluejoin"})
        gate(L, "debug", name);
}

void Sandbox::configure(const Settings& settings) {
    unsafe_ = settings.unsafe;
    vm_.engine().storage().set_id(settings.id);
}

void Sandbox::require_unsafe() const {
    if (!unsafe_) fail("this needs the setting `unsafe = true` in the table that main.lua returns");
}

void Sandbox::gate(lua_State* L, std::string_view library, const char* name) {
    const lua_CFunction gated = [](lua_State* thread) {
        return guarded(thread, [thread] {
            // Serialisers and inspectors read what is the script's own, which does no harm.
            const std::string_view call = view(thread, lua_upvalueindex(1));
            const bool harmless = call == "debug.getupvalue"
                                      ? lua_isfunction(thread, 1) && !lua_iscfunction(thread, 1)
                                      : call == "debug.getmetatable" && !lua_isuserdata(thread, 1);
            if (!harmless)
                static_cast<const Sandbox*>(lua_touserdata(thread, lua_upvalueindex(2)))->require_unsafe();
            return lua_tocfunction(thread, lua_upvalueindex(3))(thread);
        });
    };
    push(L, fmt("{}.{}", library, name));
    lua_pushlightuserdata(L, this);
    lua_getfield(L, -3, name);
    lua_pushcclosure(L, gated, 3);
    lua_setfield(L, -2, name);
}

bool Sandbox::done_before(const std::string& deed) {
    const TopLevel& top_level = vm_.engine().top_level();
    return top_level.running() && !deeds_.insert(deed).second && top_level.reloading();
}

bool Sandbox::declared_before(std::string_view key) {
    TopLevel& top_level = vm_.engine().top_level();
    return top_level.repeats(fmt("file {}", key), 1) && top_level.reloading();
}

std::string Sandbox::where(std::string_view path, bool replacing) const {
    return to_utf8(vm_.engine().storage().path_for_writing(path, replacing));
}

std::optional<std::string> Sandbox::read_saved(std::string_view path) {
    const std::string key(path);
    if (done_before("read " + key)) return first_reads_[key];
    const std::optional<std::filesystem::path> saved = vm_.engine().storage().find(path);
    auto content = saved ? std::optional(read_file(*saved, path)) : std::nullopt;
    if (vm_.engine().top_level().running() && vm_.engine().watching()) first_reads_.try_emplace(key, content);
    return content;
}

/// For the file on top of the stack, which is given the bytes that it reads as its second user value.
std::FILE* Sandbox::open_stream(lua_State* L, const std::string& key, const char* mode) {
    const std::string_view path = view(L, 1);
    if (mode[0] != 'r' || mode[1] == '+')
        return declared_before(key) ? std::tmpfile() : std::fopen(where(path, mode[0] == 'w').c_str(), mode);
    const std::optional<std::string> saved = read_saved(path);
    if (!saved) vm_.engine().top_level().uses_file(path);
    push(L, saved ? *saved : vm_.engine().files().read(path));
    const std::string_view content = view(L, -1);
    lua_setiuservalue(L, -2, 2);
    return open_in_memory(content);
}

int Sandbox::push_file(lua_State* L, const char* mode) {
    luaL_checkstring(L, 1);
    luaL_Stream* stream = push_closed_file(L);
    const std::string key = fmt("{} {}", mode, view(L, 1));
    set_file_key(L, key);
    try {
        stream->f = open_stream(L, key, mode);
    } catch (const Error& error) {
        return push_failure(L, error.what(), mode[0] == 'r' ? ENOENT : EACCES);
    }
    if (!stream->f) return luaL_fileresult(L, 0, lua_tostring(L, 1));
    stream->closef = close_stream;
    return 1;
}

int Sandbox::open(lua_State* L) {
    const char* mode = luaL_optstring(L, 2, "r");
    luaL_argcheck(L, valid_mode(mode), 2, "invalid mode");
    return push_file(L, mode);
}

void Sandbox::open_argument(lua_State* L, const char* mode) {
    if (!lua_isstring(L, 1)) return;
    if (push_file(L, mode) != 1) fail("{}", view(L, -2));
    lua_replace(L, 1);
}

int Sandbox::lines(lua_State* L) {
    if (lua_isnoneornil(L, 1)) return io_lines_(L);
    luaL_checkstring(L, 1);
    open_argument(L, "r");
    lua_pushvalue(L, 1);
    lua_getfield(L, 1, "lines");
    lua_rotate(L, 1, 2);
    lua_call(L, lua_gettop(L) - 2, 3); // the file, then file:lines(...) and two nils
    lua_rotate(L, 1, -1);              // a for loop closes its fourth value
    return 4;
}

int Sandbox::tmpfile(lua_State* L) {
    if (const int results = io_tmpfile_(L); results != 1) return results;
    adopt_file(L);
    set_file_key(L, "tmpfile");
    return 1;
}

int Sandbox::popen(lua_State* L) {
    require_unsafe();
    const int results = io_popen_(L);
    if (results == 1) adopt_file(L);
    return results;
}

int Sandbox::choose(lua_State* L, DefaultFile& file) {
    if (lua_isnoneornil(L, 1)) return file.choose(L);
    open_argument(L, file.mode);
    file.choose(L);
    file.edited = !declared_before(fmt("{} {}", file.slot, identity_of_file(L)));
    return 1;
}

void Sandbox::keeping_default_files(FunctionRef<void()> reload) {
    lua_State* L = vm_.state();
    bool applied = false;
    const auto keep = [&](DefaultFile& file) {
        file.edited = false;
        lua_getfield(L, LUA_REGISTRYINDEX, file.slot);
        return Finally([&, before = Anchor(L)] {
            if (applied && file.edited) return;
            before.push(L);
            lua_setfield(L, LUA_REGISTRYINDEX, file.slot);
        });
    };
    const auto kept_input = keep(input_);
    const auto kept_output = keep(output_);
    reload();
    applied = true;
}

int Sandbox::remove(lua_State* L) {
    const std::string_view path = check_view(L, 1);
    return push_outcome(L, [&] {
        return done_before(fmt("remove {}", path)) || std::remove(where(path, false).c_str()) == 0;
    });
}

int Sandbox::rename(lua_State* L) {
    const std::string_view from = check_view(L, 1), to = check_view(L, 2);
    return push_outcome(L, [&] {
        return done_before(fmt("rename {}", from)) ||
               std::rename(where(from, false).c_str(), where(to, false).c_str()) == 0;
    });
}

int Sandbox::exit(lua_State* L) {
    const bool failure = lua_isboolean(L, 1) && !lua_toboolean(L, 1);
    const lua_Integer code =
        lua_isboolean(L, 1) ? static_cast<lua_Integer>(failure) : luaL_optinteger(L, 1, 0);
    vm_.engine().quit(static_cast<int>(code & 0xff));
    vm_.exit();
    throw Exit();
}

int Sandbox::setlocale(lua_State* L) {
    if (!lua_isnoneornil(L, 1) && check_view(L, 1) != "C") require_unsafe(); // it is the whole process's
    return os_setlocale_(L);
}

} // namespace molt::lua
