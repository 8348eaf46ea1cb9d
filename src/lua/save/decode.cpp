#include "files/save_file.h"
#include "lua/boxes.h"
#include "lua/save/format.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace molt::lua::save {
namespace {

/// A count in a file is only a claim, so no more than this many slots are made ahead of their values.
constexpr std::uint64_t most_reserved = 4096;

/// It trusts nothing: a right checksum doesn't show that Molt wrote the file.
class Decoder {
public:
    Decoder(lua_State* state, std::string_view body) : L(state), rest_(body), known_(lua_gettop(L) + 1) {
        lua_newtable(L);
    }

    void decode() {
        push_value(0);
        require(lua_istable(L, -1) && rest_.empty());
        lua_remove(L, known_);
    }

private:
    static void require(bool sound) {
        if (!sound) throw SaveDamage("what its file holds is not a saved table");
    }

    std::string_view take(std::uint64_t size) {
        require(size <= rest_.size());
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    template <class Bits>
    Bits take_bits() {
        Bits bits = 0;
        for (int shift = 0; const char byte : take(sizeof bits)) {
            bits |= static_cast<Bits>(static_cast<unsigned char>(byte)) << shift;
            shift += 8;
        }
        return bits;
    }

    std::uint64_t take_count() {
        std::uint64_t count = 0;
        for (int shift = 0;; shift += 7) {
            require(shift < 64);
            const auto byte = take_bits<std::uint8_t>();
            count |= static_cast<std::uint64_t>(byte & 0x7f) << shift;
            if (byte < 0x80) return count;
        }
    }

    void push_value(std::size_t depth) {
        switch (static_cast<Tag>(take_bits<std::uint8_t>())) {
        case Tag::False: lua_pushboolean(L, 0); break;
        case Tag::True: lua_pushboolean(L, 1); break;
        case Tag::Integer: {
            const std::uint64_t folded = take_count();
            lua_pushinteger(L, static_cast<lua_Integer>(folded & 1 ? ~(folded >> 1) : folded >> 1));
            break;
        }
        case Tag::Float: lua_pushnumber(L, std::bit_cast<lua_Number>(take_bits<std::uint64_t>())); break;
        case Tag::String:
            push(L, take(take_count()));
            remember();
            break;
        case Tag::Table:
            push_table(depth + 1);
            remember();
            break;
        case Tag::Again:
            require(lua_rawgeti(L, known_, static_cast<lua_Integer>(take_count())) != LUA_TNIL);
            break;
        case Tag::Vector: push_any_vector(); break;
        default: require(false);
        }
    }

    void remember() {
        lua_pushvalue(L, -1);
        lua_rawseti(L, known_, ++finished_);
    }

    void push_any_vector() {
        const std::uint64_t kind = take_count();
        require(kind < vector_types.size());
        const VectorType& type = vector_types[kind];
        std::array<float, 16> parts{};
        for (float& part : std::span(parts).first(type.size)) {
            part = std::bit_cast<float>(take_bits<std::uint32_t>());
            require(std::isfinite(part));
        }
        push_vector(L, type, parts.data());
    }

    void push_table(std::size_t depth) {
        require(depth <= max_depth);
        if (!lua_checkstack(L, LUA_MINSTACK)) fail("stack overflow");
        const std::uint64_t items = take_count(), fields = take_count();
        lua_createtable(L, static_cast<int>(std::min(items, most_reserved)),
                        static_cast<int>(std::min(fields, most_reserved)));
        for (std::uint64_t i = 0; i < items; ++i) {
            push_value(depth);
            lua_rawseti(L, -2, static_cast<lua_Integer>(i) + 1);
        }
        for (std::uint64_t i = 0; i < fields; ++i) {
            push_value(depth);
            require(lua_type(L, -1) < LUA_TTABLE && lua_rawequal(L, -1, -1)); // NaN isn't equal to itself
            push_value(depth);
            lua_rawset(L, -3);
        }
    }

    lua_State* L;
    std::string_view rest_;
    int known_; ///< A list of the strings and tables that have ended so far.
    lua_Integer finished_ = 0;
};

} // namespace

void decode(lua_State* L, std::string_view body) {
    Decoder(L, body).decode();
}

} // namespace molt::lua::save
