#include "rgss/files/old_marshal.h"

#include "core/error.h"
#include "core/scoped.h"
#include "rgss/files/text.h"

#include <cstdint>
#include <vector>

namespace molt::rgss {
namespace {

/// Deeper than Ruby's stack lets it dump, so that no save which could be written is refused.
constexpr std::size_t deepest = 50000;

class Marker {
public:
    explicit Marker(std::string_view bytes) : rest_(bytes) {}

    Remarshalled run() {
        const std::size_t size = rest_.size();
        const std::string_view version = copy(2);
        if (version[0] != 4 || static_cast<std::uint8_t>(version[1]) > 8) fail("not Marshal data");
        object();
        return {std::move(out_), size - rest_.size()};
    }

private:
    /// What is still to come of an object that has been begun.
    struct Open {
        std::int64_t objects = 0;
        bool then_variables = false;
    };
    struct Body {
        std::int64_t inside = 0; ///< Objects.
        bool marked = false;     ///< Whether it wants the mark. Then it has none inside.
    };

    std::string_view take(std::int64_t count) {
        if (count < 0 || count > std::ssize(rest_)) fail("marshal data too short");
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view copy(std::int64_t count) {
        const std::string_view taken = take(count);
        out_ += taken;
        return taken;
    }

    /// One byte for a small number. For any other, a signed count of the bytes that follow.
    std::int64_t take_number() {
        const std::int64_t byte = static_cast<std::uint8_t>(take(1)[0]),
                           first = byte < 128 ? byte : byte - 256;
        if (first > 4) return first - 5;
        if (first < -4) return first + 5;
        const std::string_view bytes = take(std::abs(first));
        std::int64_t number = first < 0 ? -1 : 0;
        for (std::size_t at = bytes.size(); at > 0; --at)
            number = number * 256 + static_cast<std::uint8_t>(bytes[at - 1]);
        return number;
    }

    std::int64_t copy_number() {
        const std::string_view before = rest_;
        const std::int64_t number = take_number();
        out_ += before.substr(0, before.size() - rest_.size());
        return number;
    }

    void put_count(std::int64_t count) {
        out_ += '\4';
        for (int shift = 0; shift < 32; shift += 8) out_ += static_cast<char>(count >> shift);
    }

    /// The instance variable E, set to true.
    void put_mark() {
        if (mark_symbol_) {
            out_ += ';';
            put_count(*mark_symbol_);
        } else {
            out_ += ":\6E";
            mark_symbol_ = symbols_written_++;
        }
        out_ += 'T';
    }

    /// With all that is in it. It recurses only for a name, so deep data needs no deep stack.
    void object() {
        const std::size_t outside = open_.size();
        for (open(1); open_.size() > outside;) {
            if (Open& last = open_.back(); last.objects > 0) {
                --last.objects;
                begin_object();
            } else if (last.then_variables) {
                open_.pop_back();
                begin_variables(take_number(), false);
            } else {
                open_.pop_back();
            }
        }
    }

    void open(std::int64_t objects, bool then_variables = false) {
        if (objects < 0) fail("dump format error");
        open_.push_back({objects, then_variables});
    }

    void begin_object() {
        if (open_.size() > deepest) fail("marshal data is nested more than {} deep", deepest);
        const std::size_t start = out_.size();
        const bool has_variables = rest_.starts_with('I');
        if (has_variables) copy(1);
        const auto [inside, marked] = body(has_variables);
        if (!marked) {
            open(inside, has_variables);
            return;
        }
        if (!has_variables) out_.insert(start, 1, 'I');
        begin_variables(has_variables ? take_number() : 0, true);
    }

    void begin_variables(std::int64_t count, bool marked) {
        put_count(count + (marked ? 1 : 0));
        if (marked) put_mark(); // first, so that an encoding of its own wins
        open(count * 2);
    }

    /// Of a class or a module. It is a symbol, with at most an encoding inside it.
    void name() {
        const Scoped names(names_, names_ + 1);
        if (names_ > 8) fail("dump format error");
        object();
    }

    /// Copies as far as the first object that is inside it.
    Body body(bool has_variables) {
        while (rest_.starts_with('e') || rest_.starts_with('C')) { // a module that extends it, or a subclass
            copy(1);
            name();
        }
        const auto is_text = [](std::string_view bytes) { return !is_ascii(bytes) && is_utf8(bytes); };
        switch (const char type = copy(1)[0]) {
        case '"': copy(copy_number()); return {.marked = true};
        case '/': {
            const std::string_view source = copy(copy_number());
            copy(1);
            return {.marked = is_text(source)};
        }
        case ':':
            symbols_.push_back(symbols_written_++);
            return {.marked = is_text(copy(copy_number())) && !has_variables};
        case ';': link_symbol(); break;
        case '0':
        case 'T':
        case 'F': break;
        case 'i':
        case '@': copy_number(); break;
        case 'f':
        case 'c':
        case 'm':
        case 'M': copy(copy_number()); break;
        case 'l':
            copy(1);
            copy(copy_number() * 2);
            break;
        case '[': return {copy_number()};
        case '{':
        case '}': return {copy_number() * 2 + (type == '}' ? 1 : 0)};
        case 'o':
        case 'S': name(); return {copy_number() * 2};
        case 'u':
            name();
            copy(copy_number());
            break;
        case 'U':
        case 'd': return {2};
        default: fail("dump format error");
        }
        return {};
    }

    void link_symbol() {
        const std::int64_t index = take_number();
        if (index < 0 || index >= std::ssize(symbols_)) fail("bad symbol");
        put_count(symbols_[static_cast<std::size_t>(index)]);
    }

    std::string_view rest_;
    std::string out_;
    std::vector<Open> open_;
    int names_ = 0; ///< How many are being read, one inside another.
    /// Symbols are numbered as they come, and the mark is one more. These are the old ones' new numbers.
    std::vector<std::int64_t> symbols_;
    std::int64_t symbols_written_ = 0;
    std::optional<std::int64_t> mark_symbol_;
};

} // namespace

std::optional<Remarshalled> mark_as_utf8(std::string_view bytes) try {
    return Marker(bytes).run();
} catch (const Error&) {
    return std::nullopt;
}

std::string marshal_fault(std::string_view bytes) try {
    Marker(bytes).run();
    return "";
} catch (const Error& error) {
    return error.what();
}

} // namespace molt::rgss
