#include "lua/reload/bytecode.h"

#include <array>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

static_assert(LUA_VERSION_NUM == 505, "check the chunk format of this Lua before changing this");

namespace molt::lua {
namespace {

/// The signature, versions, and a sample of each number type.
constexpr std::size_t header_size =
    12 + (1 + sizeof(int)) + (1 + 4) + (1 + sizeof(lua_Integer)) + (1 + sizeof(lua_Number));
constexpr std::size_t word = 4; ///< An instruction's size, and the alignment of arrays.
constexpr std::size_t line_mark_size = 2 * sizeof(int);
/// A step that says to take the next line mark instead. One must come at least every so many instructions.
constexpr int marked_step = -128, steps_between_marks = 128;
constexpr std::uint32_t opcode_mask = 0x7f, call_opcode = 68, tail_call_opcode = 69;
constexpr std::uint32_t a_and_b_mask = 0x00ff7f80; ///< An instruction's first two operands.
constexpr std::uint8_t integer_type = LUA_TNUMBER, float_type = LUA_TNUMBER | 1 << 4, type_mask = 0xf;

class Reader {
public:
    explicit Reader(std::string_view chunk) : chunk_(chunk) {}

    Proto proto() {
        Proto p;
        p.first_line = varint();
        p.last_line = varint();
        p.frame = bytes(3);
        p.code = aligned(varint() * word);
        p.constants.resize(varint());
        for (Proto::Constant& constant : p.constants) constant = this->constant();
        p.upvalues.resize(varint());
        for (Proto::Upvalue& upvalue : p.upvalues) upvalue = {{}, byte() != 0, byte(), byte()};
        p.children.resize(varint());
        for (Proto& child : p.children) child = proto();
        p.source = string();
        p.line_steps = bytes(varint());
        if (const std::size_t marks = varint()) p.line_marks = aligned(marks * line_mark_size);
        p.locals.resize(varint());
        for (Proto::Local& local : p.locals) local = {std::string(string()), varint(), varint()};
        if (varint() != 0)
            for (Proto::Upvalue& upvalue : p.upvalues) upvalue.name = string();
        return p;
    }

private:
    std::string_view bytes(std::size_t count) {
        if (count > chunk_.size() - at_) throw std::logic_error("Lua dumped a chunk in an unknown format");
        at_ += count;
        return chunk_.substr(at_ - count, count);
    }
    std::uint8_t byte() { return static_cast<std::uint8_t>(bytes(1)[0]); }

    std::string_view aligned(std::size_t count) {
        bytes((word - at_ % word) % word);
        return bytes(count);
    }

    /// Seven bits a byte, the highest first.
    std::uint64_t varint() {
        std::uint64_t value = 0;
        for (std::uint8_t next = 0x80; next & 0x80;) {
            next = byte();
            value = value << 7 | (next & 0x7f);
        }
        return value;
    }

    /// Its size and one, then its bytes and a zero; or a zero and the number of an earlier string.
    std::string_view string() {
        if (const std::size_t size = varint()) return strings_.emplace_back(bytes(size).substr(0, size - 1));
        return strings_.at(varint());
    }

    Proto::Constant constant() {
        const std::uint8_t type = byte();
        if ((type & type_mask) == LUA_TSTRING) return {type, std::string(string())};
        const std::size_t start = at_;
        if (type == integer_type) varint();
        if (type == float_type) bytes(sizeof(lua_Number));
        return {type, std::string(chunk_.substr(start, at_ - start))};
    }

    std::string_view chunk_;
    std::size_t at_ = header_size + 1; ///< Past the main function's count of upvalues too.
    std::vector<std::string_view> strings_{{}};
};

struct Writer {
    std::string chunk;

    void varint(std::uint64_t value, bool last = true) {
        if (value >> 7) varint(value >> 7, false);
        chunk += static_cast<char>((value & 0x7f) | (last ? 0 : 0x80));
    }

    void string(std::string_view text) {
        varint(text.size() + 1);
        chunk.append(text).push_back('\0');
    }

    void aligned(std::string_view bytes) {
        chunk.append((word - chunk.size() % word) % word, '\0').append(bytes);
    }

    void proto(const Proto& p) {
        varint(p.first_line);
        varint(p.last_line);
        chunk += p.frame;
        varint(p.code.size() / word);
        aligned(p.code);
        varint(p.constants.size());
        for (const Proto::Constant& constant : p.constants) {
            chunk += static_cast<char>(constant.type);
            if ((constant.type & type_mask) == LUA_TSTRING)
                string(constant.bytes);
            else
                chunk += constant.bytes;
        }
        varint(p.upvalues.size());
        for (const Proto::Upvalue& upvalue : p.upvalues)
            chunk += {static_cast<char>(upvalue.in_stack), static_cast<char>(upvalue.index),
                      static_cast<char>(upvalue.kind)};
        varint(p.children.size());
        for (const Proto& child : p.children) proto(child);
        debug_information(p);
    }

    void debug_information(const Proto& p) {
        string(p.source);
        varint(p.line_steps.size());
        chunk += p.line_steps;
        varint(p.line_marks.size() / line_mark_size);
        if (!p.line_marks.empty()) aligned(p.line_marks);
        varint(p.locals.size());
        for (const Proto::Local& local : p.locals) {
            string(local.name);
            varint(local.from);
            varint(local.to);
        }
        varint(p.upvalues.size());
        for (const Proto::Upvalue& upvalue : p.upvalues) string(upvalue.name);
    }
};

/// A chunk that returns a closure of its one inner function.
std::string dump_maker(lua_State* L) {
    luaL_loadstring(L, "return function() end");
    std::string chunk = dump(L);
    lua_pop(L, 1);
    return chunk;
}

} // namespace

void Proto::make_main() {
    // Lines are stored as steps from `first_line`, which is 0 for a main chunk.
    first_line = last_line = 0;
    ++line_steps[0];
}

std::vector<int> lines_of(const Proto& proto) {
    std::vector<int> lines;
    std::array<int, 2> mark{0, static_cast<int>(proto.first_line)}; // an instruction and its line
    std::size_t marks_read = 0;
    for (const char step : proto.line_steps) {
        if (static_cast<std::int8_t>(step) == marked_step)
            std::memcpy(mark.data(), &proto.line_marks[marks_read++ * line_mark_size], line_mark_size);
        else
            mark[1] += static_cast<std::int8_t>(step);
        lines.push_back(mark[1]);
    }
    return lines;
}

void set_lines(Proto& proto, const std::vector<int>& lines) {
    proto.line_steps.clear();
    proto.line_marks.clear();
    int last = static_cast<int>(proto.first_line), since_mark = 0;
    for (const int line : lines) {
        int step = line - last;
        if (std::abs(step) >= -marked_step || ++since_mark >= steps_between_marks) {
            const std::array<int, 2> mark{static_cast<int>(proto.line_steps.size()), line};
            proto.line_marks.append(reinterpret_cast<const char*>(mark.data()), line_mark_size);
            step = marked_step;
            since_mark = 0;
        }
        proto.line_steps += static_cast<char>(step);
        last = line;
    }
}

void keep_frames(Proto& proto) {
    for (std::size_t at = 0; at < proto.code.size(); at += word) {
        std::uint32_t instruction = 0;
        std::memcpy(&instruction, &proto.code[at], word);
        if ((instruction & opcode_mask) != tail_call_opcode) continue;
        // It then gives all its results, to the return that Lua's compiler leaves after a tail call.
        instruction = (instruction & a_and_b_mask) | call_opcode;
        std::memcpy(&proto.code[at], &instruction, word);
    }
}

std::string dump(lua_State* L) {
    std::string chunk;
    const auto write = [](lua_State*, const void* bytes, std::size_t size, void* out) {
        if (bytes) static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
        return 0;
    };
    lua_dump(L, write, &chunk, 0);
    return chunk;
}

Proto read_proto(lua_State* L) {
    return Reader(dump(L)).proto();
}

std::string write_proto(lua_State* L, const Proto& proto) {
    Writer writer{dump_maker(L).substr(0, header_size)};
    writer.chunk += static_cast<char>(proto.upvalues.size());
    writer.proto(proto);
    return std::move(writer.chunk);
}

void push_closure(lua_State* L, std::string_view chunk) {
    if (luaL_loadbufferx(L, chunk.data(), chunk.size(), "=chunk", "b") != LUA_OK)
        throw std::runtime_error(lua_tostring(L, -1));
}

void push_closure_maker(lua_State* L, Proto proto) {
    for (Proto::Upvalue& upvalue : proto.upvalues) { // all start out as the maker's one upvalue
        upvalue.in_stack = false;
        upvalue.index = 0;
    }
    Proto maker = Reader(dump_maker(L)).proto();
    maker.children[0] = std::move(proto);
    push_closure(L, write_proto(L, maker));
}

} // namespace molt::lua
