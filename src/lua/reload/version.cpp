#include "lua/reload/version.h"

#include "core/error.h"
#include "core/hash.h"
#include "lua/compile.h"
#include "lua/generated.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <span>

namespace molt::lua {
namespace {

/// Compiles `body` as a function that has the keeper for an upvalue.
std::optional<Proto> compile_with_keeper(lua_State* L, const std::string& body) {
    const StackGuard guard(L);
    const std::string wrapped = fmt("local {}; return function(...) {}\nend", keeper_name, body);
    if (luaL_loadbufferx(L, wrapped.data(), wrapped.size(), "=chunk", "t") != LUA_OK) return std::nullopt;
    Proto inner = std::move(read_proto(L).children.at(0));
    inner.make_main();
    return inner;
}

} // namespace

std::optional<Tag> Tag::of(const lua_Debug& info) {
    const std::size_t path_size = std::strlen(info.source);
    if (info.srclen != path_size + 1 + sizeof(Tag)) return std::nullopt;
    std::array<char, sizeof(Tag)> bytes{};
    std::memcpy(bytes.data(), info.source + path_size + 1, sizeof(Tag));
    return std::bit_cast<Tag>(bytes);
}

std::optional<Tag> Tag::of(lua_State* L, int closure) {
    lua_Debug info;
    lua_pushvalue(L, closure);
    lua_getinfo(L, ">S", &info);
    return of(info);
}

std::string Version::Function::title() const {
    return named ? fmt("function '{}'", label) : "the function";
}

Version::Version(lua_State* L, std::uint32_t number, std::string file, std::string source)
    : id(number), path(std::move(file)), text(std::move(source)) {
    const StackGuard guard(L);
    compile(L, path, text); // as it is, so that errors are about the user's own text
    // A file at one of Lua's limits may have no room for probes. Its locals are then found through
    // the functions that capture them.
    const std::string probed = add_probes(text);
    std::optional<Proto> with_probes = compile_with_keeper(L, probed);
    std::vector<FunctionText> texts = outline(with_probes ? probed : text);
    main_ = with_probes ? std::move(*with_probes) : read_proto(L);
    if (with_probes && text.starts_with(generated_header)) trace_to_origins(main_, text);

    texts.insert(texts.begin(), {"main chunk"});
    functions.reserve(texts.size());
    add(main_, texts);
    find_file_locals();
    chunk_ = write_proto(L, main_);
}

std::size_t Version::add(Proto& proto, std::vector<FunctionText>& texts) {
    const std::size_t index = functions.size();
    Function& function = functions.emplace_back(std::move(texts.at(index)), &proto);
    const auto tag = std::bit_cast<std::array<char, sizeof(Tag)>>(Tag{id, static_cast<std::uint32_t>(index)});
    if (!text.starts_with(generated_header)) proto.source = "@" + path;
    proto.source += '\0' + std::string(tag.begin(), tag.end());

    function.text_hash = stable_hash({reinterpret_cast<const char*>(function.tokens.data()),
                                      function.tokens.size() * sizeof(std::uint32_t)});
    function.file_locals.resize(proto.upvalues.size());
    std::uint64_t code = stable_hash(proto.code, function.text_hash);
    for (const Proto::Constant& constant : proto.constants)
        code = stable_hash(constant.bytes, code + constant.type);
    for (Proto& inner : proto.children) {
        const std::size_t child = add(inner, texts);
        code = code * 31 + functions[child].code_hash;
        if (!functions[child].probe) function.children.push_back(child);
    }
    function.code_hash = code;
    return index;
}

void Version::find_file_locals() {
    // A file-level local keeps its register to the end of the chunk, so register and name identify it.
    using Place = std::tuple<bool, std::uint8_t, std::string_view>;
    const auto place = [](const Proto::Upvalue& upvalue) {
        return Place(upvalue.in_stack, upvalue.index, upvalue.name);
    };
    std::map<Place, std::string> keys;
    std::map<std::string_view, int> shadowed;
    for (Function& probe : functions) {
        for (std::size_t n = 0; probe.probe && n < probe.proto->upvalues.size(); ++n) {
            const Proto::Upvalue& upvalue = probe.proto->upvalues[n];
            std::string& key = keys[place(upvalue)];
            if (key.empty()) key = fmt("{}: {}#{}", path, upvalue.name, shadowed[upvalue.name]++);
            probe.file_locals[n] = key;
        }
    }
    for (const std::size_t child : functions[0].children) {
        Function& function = functions[child];
        for (std::size_t n = 0; n < function.file_locals.size(); ++n)
            if (const auto found = keys.find(place(function.proto->upvalues[n])); found != keys.end())
                function.file_locals[n] = found->second;
        inherit_file_locals(function);
    }
}

void Version::inherit_file_locals(const Function& parent) {
    for (const std::size_t child : parent.children) {
        Function& function = functions[child];
        for (std::size_t n = 0; n < function.file_locals.size(); ++n)
            if (const Proto::Upvalue& upvalue = function.proto->upvalues[n]; !upvalue.in_stack)
                function.file_locals[n] = parent.file_locals[upvalue.index];
        inherit_file_locals(function);
    }
}

void Version::push_chunk(lua_State* L) const {
    push_closure(L, chunk_);
    lua_pushglobaltable(L);
    set_upvalue(L, "_ENV");
}

bool Version::mentions(std::string_view word, bool anywhere) const {
    return std::ranges::any_of(
        std::span(functions).first(anywhere ? functions.size() : 1), [&](const Function& function) {
            return std::ranges::find(function.proto->constants, word, &Proto::Constant::bytes) !=
                   function.proto->constants.end();
        });
}

std::string_view local_label(std::string_view key) {
    return key.substr(0, key.rfind('#'));
}

} // namespace molt::lua
