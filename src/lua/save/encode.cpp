#include "core/error.h"
#include "lua/boxes.h"
#include "lua/convert.h"
#include "lua/save/format.h"
#include "lua/tokens.h"
#include "runtime/journal/words.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <variant>
#include <vector>

namespace molt::lua::save {
namespace {

/// A value that C++ can't hold, and where the encoder's own table does.
struct Parked {
    lua_Integer slot = 0;
};

/// Keys are written in this type's order.
using Key = std::variant<bool, lua_Integer, lua_Number, std::string_view>;
using Item = std::variant<Key, const VectorBox*, Parked>;

std::string step_to(const Key& key) {
    constexpr std::size_t longest = 60;
    const auto* text = std::get_if<std::string_view>(&key);
    if (!text) return std::visit([](const auto& value) { return fmt("[{}]", value); }, key);
    if (text->size() > longest) return fmt("[{}...]", quoted_word(text->substr(0, longest)));
    return is_name(*text) ? fmt(".{}", *text) : fmt("[{}]", quoted_word(*text));
}

/// As Lua would write it, less the middle of a long one.
std::string path_text(std::span<const Key> path) {
    constexpr std::size_t ends = 12;
    if (path.empty()) return "the table";
    if (path.size() > 2 * ends)
        return fmt("{} ... {}", path_text(path.first(ends)), path_text(path.last(ends)));
    std::string text;
    for (const Key& key : path) text += step_to(key);
    return text.starts_with('.') ? text.substr(1) : text;
}

/// It makes no Lua objects as it goes, so the collector doesn't run, and no finalizer can change a table or
/// free a string under it.
class Encoder {
public:
    explicit Encoder(lua_State* state) : L(state), parking_(lua_gettop(L) + 1) { lua_newtable(L); }

    std::string encode(int table) && {
        put(item_at(table));
        return std::move(bytes_);
    }

private:
    struct Met {
        std::optional<std::uint64_t> number; ///< None until all of it has been written.
        std::size_t depth = 0;
    };

    [[nodiscard]] std::optional<Key> key_at(int index) const {
        switch (lua_type(L, index)) {
        case LUA_TBOOLEAN: return Key(lua_toboolean(L, index) != 0);
        case LUA_TNUMBER:
            return lua_isinteger(L, index) ? Key(lua_tointeger(L, index)) : Key(lua_tonumber(L, index));
        case LUA_TSTRING: return Key(view(L, index));
        default: return std::nullopt;
        }
    }

    Item item_at(int index) {
        if (const std::optional<Key> plain = key_at(index)) return *plain;
        if (const VectorBox* vector = VectorBox::at(L, index)) return vector;
        lua_pushvalue(L, index);
        lua_rawseti(L, parking_, ++parked_);
        return Parked{parked_};
    }

    void put(Tag tag) {
        if (bytes_.size() > max_size) too_large();
        bytes_ += static_cast<char>(tag);
    }

    [[noreturn]] static void too_large() { fail("a save may take up {} MiB", max_size >> 20); }

    void put_count(std::uint64_t count) {
        for (; count >= 0x80; count >>= 7) bytes_ += static_cast<char>(count | 0x80);
        bytes_ += static_cast<char>(count);
    }

    void put_bits(auto bits) {
        for (std::size_t i = 0; i < sizeof bits; ++i) bytes_ += static_cast<char>(bits >> (8 * i));
    }

    void put_again(std::uint64_t number) {
        put(Tag::Again);
        put_count(number);
    }

    template <class... T>
    void put(const std::variant<T...>& any) {
        std::visit([this](const auto& value) { this->put(value); }, any);
    }

    void put(bool value) { put(value ? Tag::True : Tag::False); }

    void put(lua_Integer value) {
        put(Tag::Integer);
        const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1;
        put_count(value < 0 ? ~doubled : doubled);
    }

    void put(lua_Number value) {
        put(Tag::Float);
        put_bits(std::bit_cast<std::uint64_t>(value));
    }

    void put(std::string_view text) {
        const auto [met, fresh] = met_.try_emplace(text.data());
        if (!fresh) {
            put_again(met->second.number.value_or(0));
            return;
        }
        if (bytes_.size() + text.size() > max_size) too_large();
        put(Tag::String);
        put_count(text.size());
        bytes_ += text;
        met->second.number = ++finished_;
    }

    void put(const VectorBox* vector) {
        put(Tag::Vector);
        put_count(static_cast<std::uint64_t>(vector->type - vector_types.data()));
        for (const float part : vector->floats()) put_bits(std::bit_cast<std::uint32_t>(part));
    }

    void put(Parked parked) {
        if (lua_rawgeti(L, parking_, parked.slot) != LUA_TTABLE)
            fail(
                "{} is {}, which can't be saved; a save holds booleans, numbers, strings, vectors and tables",
                path_text(path_), describe(L, -1));
        const auto [entry, fresh] = met_.try_emplace(lua_topointer(L, -1), std::nullopt, path_.size());
        Met& met = entry->second;
        if (fresh) {
            put_table();
            met.number = ++finished_;
        } else if (met.number) {
            lua_pop(L, 1);
            put_again(*met.number);
        } else {
            fail("{} leads back to {}, and a cycle can't be saved", path_text(path_),
                 path_text(std::span(path_).first(met.depth)));
        }
    }

    /// Pops it.
    void put_table() {
        if (path_.size() >= max_depth) fail("{} is more than {} tables deep", path_text(path_), max_depth);
        std::vector<Item> list;
        for (; lua_rawgeti(L, -1, std::ssize(list) + 1) != LUA_TNIL; lua_pop(L, 1))
            list.push_back(item_at(-1));
        std::vector<std::pair<Key, Item>> fields;
        for (; lua_next(L, -2); lua_pop(L, 1)) { // from the nil that ended the list
            const std::optional<Key> key = key_at(-2);
            if (!key)
                fail("{} has {} as a key, which can't be saved; keys are booleans, numbers and strings",
                     path_text(path_), describe(L, lua_absindex(L, -2)));
            const auto* index = std::get_if<lua_Integer>(&*key);
            if (!index || *index < 1 || *index > std::ssize(list)) fields.emplace_back(*key, item_at(-1));
        }
        lua_pop(L, 1);
        std::ranges::sort(fields, {}, &std::pair<Key, Item>::first);

        put(Tag::Table);
        put_count(list.size());
        put_count(fields.size());
        path_.emplace_back();
        for (lua_Integer index = 0; const Item& item : list) {
            path_.back() = ++index;
            put(item);
        }
        for (const auto& [key, item] : fields) {
            path_.back() = key;
            put(key);
            put(item);
        }
        path_.pop_back();
    }

    lua_State* L;
    int parking_;
    lua_Integer parked_ = 0;
    std::string bytes_;
    std::vector<Key> path_;
    std::unordered_map<const void*, Met> met_; ///< Tables and strings.
    std::uint64_t finished_ = 0;
};

} // namespace

std::string encode(lua_State* L, int table) {
    const StackGuard guard(L);
    table = lua_absindex(L, table);
    return Encoder(L).encode(table);
}

} // namespace molt::lua::save
