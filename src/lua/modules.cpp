#include "lua/modules.h"

#include "core/scoped.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "lua/arguments.h"
#include "lua/json.h"
#include "runtime/inspector/inspector.h"

#include <cstdio>
#include <ranges>

namespace molt::lua {
namespace {

/// Data files are kept under their paths, none of which starts with a slash.
constexpr std::string_view main_key = "/game";

/// Values are kept in a table of one item, so that a nil can be told from none.
bool push_kept(lua_State* L, std::string_view key) {
    push_registered(L, kept_table);
    const bool found = raw_field(L, -1, key) == LUA_TTABLE;
    lua_remove(L, -2);
    if (found) raw_field(L, -1, "");
    lua_remove(L, found ? -2 : -1);
    return found;
}

/// Pops the value.
void keep(lua_State* L, std::string_view key) {
    push_registered(L, kept_table);
    push(L, key);
    lua_createtable(L, 0, 1);
    lua_rotate(L, -4, -1);
    lua_setfield(L, -2, "");
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

bool push_loaded(lua_State* L, std::string_view name) {
    push_registered(L, LUA_LOADED_TABLE);
    raw_field(L, -1, name);
    lua_remove(L, -2);
    return lua_toboolean(L, -1) != 0;
}

/// A pattern of package.path, with the module's name in place of each "?".
std::string fill_in(std::string_view pattern, std::string name) {
    std::ranges::replace(name, '.', '/');
    std::string path;
    for (const char c : pattern) path += c == '?' ? name : std::string(1, c);
    return path;
}

} // namespace

Modules::Modules(Vm& vm, Repeatable& repeatable, Sandbox& sandbox, Reloader* reloader)
    : vm_(vm), repeatable_(repeatable), sandbox_(sandbox), reloader_(reloader) {
    lua_State* L = vm.state();
    const StackGuard guard(L);
    lua_pushglobaltable(L);
    set_method<&Modules::require>(L, "require(name)", *this);
    set_method<&Modules::loadfile>(L, "loadfile(path, mode, env)", *this);
    set_method<&Modules::dofile>(L, "dofile(path)", *this);
    set_method<&Modules::print>(L, "print()", *this);

    lua_getglobal(L, "package");
    push(L, "?.lua;?/init.lua");
    lua_setfield(L, -2, "path");
    // Lua's searchers are for package.preload, Lua files, C modules, and C modules within others.
    lua_getfield(L, -1, "searchers");
    lua_rawgeti(L, -1, 3);
    c_searcher_ = Anchor(L);
    push_method<&Modules::search_game>(L, "require(name)", *this);
    lua_rawseti(L, -2, 2);
    push_method<&Modules::search_c_modules>(L, "require(name)", *this);
    lua_rawseti(L, -2, 3);
    lua_pushnil(L);
    lua_rawseti(L, -2, 4);
    lua_pop(L, 1);
    package_ = Anchor(L);

    vm.source_of = [this](std::string_view path) { return source_of(path); };
    vm.engine().top_level().on_file_used = [this](std::string_view path) { note_use(normalize_path(path)); };
}

Modules::~Modules() {
    vm_.engine().top_level().on_file_used = nullptr;
}

std::string_view Modules::source_of(std::string_view path) {
    if (const Version* version = reloader_ ? reloader_->sources().current(path) : nullptr)
        return version->text;
    if (path.ends_with(".hx")) try { // not through the game's files, where a save of it would seem applied
            const std::filesystem::path file = vm_.engine().options().files / to_path(path);
            return unwatched_texts_[std::string(path)] = decode_text_file(read_file(file));
        } catch (const Error&) {
            return {};
        }
    const auto found = unwatched_texts_.find(path);
    return found == unwatched_texts_.end() ? std::string_view() : found->second;
}

void Modules::note_use(std::string_view path) {
    if (reloader_ && !running_.empty()) reloader_->note_use(running_.back(), path);
}

void Modules::run_unit(lua_State* L, const std::string& name, bool sealed, const Reloader::Body& body) {
    if (!reloader_) {
        body(L);
        return;
    }
    reloader_->run_unit(L, name, sealed, [this, body](lua_State* thread) {
        body(thread);
        if (running_.empty()) load_left_behind(thread);
    });
}

/// A `require` or `files.data` that an edit has moved into a function must still find what is running.
void Modules::load_left_behind(lua_State* L) {
    std::vector<std::string> names;
    for (const auto& [name, path] : module_paths_)
        if (reloader_->left_behind(path) && reloader_->sources().mention(name)) names.push_back(name);
    std::ranges::sort(names);
    for (const std::string& name : names) load_module(L, name);

    for (const auto& [name, path] : data_paths_) {
        const StackGuard guard(L);
        if (reloader_->left_behind(path) && reloader_->sources().mention(name) && !push_kept(L, path))
            load_data(L, path);
    }
}

void Modules::push_chunk(lua_State* L, const std::string& path) {
    note_use(path);
    if (reloader_)
        reloader_->push_chunk(L, path);
    else
        compile_script(L, path, unwatched_texts_[path] = script_text(vm_.engine().files().read(path)));
}

/// Calls the chunk that lies under its arguments, and leaves one result.
void Modules::run_top_level(lua_State* L, const std::string& path, int arguments) {
    if (const auto again = std::ranges::find(running_, path); again != running_.end()) {
        std::string circle;
        for (const std::string& file : std::ranges::subrange(again, running_.end())) circle += file + " -> ";
        fail("files load each other in a circle ({}{}); move one `require` into the function that needs it",
             circle, path);
    }
    if (reloader_) reloader_->note_loaded(path);
    const Repeatable::InFile in_file(repeatable_, path);
    std::vector<std::string> running = running_;
    running.push_back(path);
    const Scoped nested(running_, std::move(running));
    vm_.call(L, arguments, 1);
}

void Modules::load_main(const std::string& path) {
    run_unit(vm_.state(), path, false, [this, path](lua_State* L) {
        push_chunk(L, path);
        run_top_level(L, path, 0);
        keep(L, main_key);
    });
}

void Modules::push_main(lua_State* L) {
    if (!push_kept(L, main_key)) lua_pushnil(L);
}

int Modules::require(lua_State* L) {
    const auto name = argument<std::string_view>(L, 1);
    if (!running_.empty())
        if (const auto path = module_paths_.find(name); path != module_paths_.end()) note_use(path->second);
    if (push_loaded(L, name)) return 1;

    const std::string module(name);
    push_loader(L,
                module); // first, since a unit is costly to begin and `pcall(require, ...)` may find nothing
    lua_replace(L, 2);
    run_unit(L, "require " + module, false,
             [this, module](lua_State* thread) { load_module(thread, module); });
    push_loaded(L, name);
    lua_pushvalue(L, 2);
    return 2;
}

/// Pushes the first loader that package.searchers finds, and the value that goes with it.
void Modules::push_loader(lua_State* L, const std::string& name) {
    const int top = lua_gettop(L);
    package_.push(L);
    if (raw_field(L, -1, "searchers") != LUA_TTABLE) fail("package.searchers must be a table");
    std::string tried;
    for (lua_Integer i = 1; lua_rawgeti(L, top + 2, i) != LUA_TNIL; ++i, lua_pop(L, 2)) {
        push(L, name);
        vm_.call(L, 1, 2);
        if (lua_isfunction(L, -2)) {
            lua_rotate(L, top + 1, 2);
            lua_settop(L, top + 2);
            return;
        }
        if (lua_isstring(L, -2) && !view(L, -2).starts_with("no field package.preload"))
            tried += fmt("\n  {}", view(L, -2));
    }
    if (name.ends_with(".lua")) tried += "\n  a module's name leaves out \".lua\"";
    fail("module '{}' not found:{}", name, tried);
}

void Modules::load_module(lua_State* L, const std::string& name) {
    const StackGuard guard(L);
    if (push_loaded(L, name)) return;
    push_loader(L, name);
    push(L, name);
    lua_insert(L, -2);
    vm_.call(L, 2, 1);
    if (lua_isnil(L, -1)) { // it may have set package.loaded itself
        if (push_loaded(L, name)) return;
        lua_pushboolean(L, 1);
    }
    push_registered(L, LUA_LOADED_TABLE);
    push(L, name);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
}

int Modules::search_game(lua_State* L) {
    const auto name = argument<std::string>(L, 1);
    package_.push(L);
    if (raw_field(L, -1, "path") != LUA_TSTRING) fail("package.path must be a string");
    std::string tried;
    for (const auto pattern : std::views::split(view(L, -1), ';')) {
        if (pattern.empty()) continue;
        try {
            const std::string path = normalize_path(fill_in({pattern.begin(), pattern.end()}, name));
            note_use(path);
            // A script that has gone missing is no edit, so its last good version still counts.
            if (!(reloader_ && reloader_->sources().current(path)))
                static_cast<void>(vm_.engine().files().read(path));
            module_paths_[name] = path;
            push_method<&Modules::run_module>(L, "require(name, path)", *this);
            push(L, path);
            return 2;
        } catch (const Error& error) {
            tried += fmt("{}{}", tried.empty() ? "" : "\n  ", error.what());
        }
    }
    push(L, tried);
    return 1;
}

int Modules::search_c_modules(lua_State* L) {
    try {
        sandbox_.require_unsafe();
    } catch (const Error&) {
        push(L, "C modules need the setting `unsafe = true`");
        return 1;
    }
    c_searcher_.push(L);
    lua_pushvalue(L, 1);
    vm_.call(L, 1, 2);
    return 2;
}

int Modules::run_module(lua_State* L) {
    const std::string path = normalize_path(argument<std::string_view>(L, 2));
    lua_settop(L, 2);
    push_chunk(L, path);
    lua_insert(L, 1);
    run_top_level(L, path, 2);
    return 1;
}

/// Pushes a file for dofile or loadfile. What the game itself has written comes first, as for io.
void Modules::push_script(lua_State* L, std::string_view path) {
    if (const std::optional<std::string> saved = sandbox_.read_saved(path))
        compile(L, path, script_text(*saved));
    else
        push_chunk(L, normalize_path(path));
}

int Modules::loadfile(lua_State* L) {
    const auto path = argument<std::string_view>(L, 1);
    const bool has_environment = lua_gettop(L) >= 3;
    try {
        push_script(L, path);
    } catch (const Error& error) {
        lua_pushnil(L);
        push(L, error.what());
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(L, 3);
        set_upvalue(L, "_ENV");
    }
    return 1;
}

int Modules::dofile(lua_State* L) {
    lua_settop(L, 1);
    push_script(L, argument<std::string_view>(L, 1));
    const lua_KFunction finish = [](lua_State* thread, int, lua_KContext) { return lua_gettop(thread) - 1; };
    lua_callk(L, 0, LUA_MULTRET, 0, finish); // a task may wait inside it
    return finish(L, LUA_OK, 0);
}

int Modules::data(lua_State* L) {
    const auto name = argument<std::string_view>(L, 1);
    const std::string path = normalize_path(name);
    refuse_extra_arguments(L, 1, lua_gettop(L));
    note_use(path);
    if (reloader_ && !running_.empty()) data_paths_.emplace(name, path);
    if (push_kept(L, path)) return 1;
    run_unit(L, "data " + path, !path.ends_with(".lua"),
             [this, path](lua_State* thread) { load_data(thread, path); });
    push_kept(L, path);
    return 1;
}

void Modules::load_data(lua_State* L, const std::string& path) {
    const StackGuard guard(L);
    if (path.ends_with(".lua")) {
        push_chunk(L, path);
        run_top_level(L, path, 0);
    } else {
        push_json(L, reloader_ ? reloader_->last_good(path) : vm_.engine().files().read(path), path);
        if (reloader_) reloader_->note_loaded(path); // or a reload would insist on one that had failed
    }
    keep(L, path);
}

int Modules::once(lua_State* L) {
    const std::string key = fmt("/once {}", argument<std::string_view>(L, 1));
    argument<api::Callback>(L, 2);
    if (push_kept(L, key)) {
        if (reloader_) reloader_->skip_once(L, 2, key);
        return 1;
    }
    const auto run = [&] {
        const Scoped no_file(running_, {});
        lua_pushvalue(L, 2);
        repeatable_.as_game([&] { vm_.call(L, 0, 1); });
        keep(L, key);
    };
    if (reloader_)
        reloader_->run_once(L, 2, key, run);
    else
        run();
    push_kept(L, key);
    return 1;
}

int Modules::print(lua_State* L) {
    if (reloader_ && !running_.empty() && reloader_->only_repeating(running_.back())) return 0;
    luaL_Buffer line;
    const int count = lua_gettop(L);
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; ++i) {
        if (i > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(L, i, nullptr);
        luaL_addvalue(&line);
    }
    if (vm_.engine().unseen()) return 0;
    vm_.engine().inspector().note({luaL_buffaddr(&line), luaL_bufflen(&line)});
    luaL_addchar(&line, '\n');
    std::fwrite(luaL_buffaddr(&line), 1, luaL_bufflen(&line), stdout);
    std::fflush(stdout);
    return 0;
}

} // namespace molt::lua
