#include "tools/haxe/temporaries.h"

#include "core/error.h"
#include "lua/generated.h"
#include "lua/tokens.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

namespace molt::tools::haxe {
namespace {

using lua::Token;
using Tokens = std::span<const Token>;

/// A function with fewer is left alone, which leaves room for its arguments and its expressions' registers.
constexpr std::size_t many_locals = 100;

struct Edit {
    const char* at = nullptr;
    std::size_t removed = 0;
    std::string added;
};

const char* end_of(const Token& token) {
    return token.text.data() + token.text.size();
}

/// `local a, b`, with or without values.
struct Declaration {
    std::size_t first = 0, last = 0; ///< Its `local` and its last name.
    std::size_t in_scope_from = 0;   ///< 0 while its values are being read.
    std::size_t last_use = 0;
};

struct Block {
    bool is_function = false;
    std::vector<Declaration> declarations;
    std::vector<std::size_t>
        statements; ///< The `;` after each mark, where one of the game's statements starts.
};

struct Function {
    std::size_t locals = 0;
    std::vector<Edit> edits;
};

class Scoper {
public:
    explicit Scoper(Tokens tokens) : tokens_(tokens) {}

    std::vector<Edit> edits() && {
        for (std::size_t at = 1; at + 1 < tokens_.size(); ++at) {
            const Token& token = tokens_[at];
            if (token == "function") functions_.emplace_back();
            if (functions_.empty()) continue;
            if (token == ";" || token == "if" || token == "local") end_values(at);
            const bool branch = token == "else" || token == "elseif";
            const int change = lua::block_change(token);
            if (branch || change < 0) close_block();
            if (branch || change > 0)
                blocks_.push_back({token == "function"});
            else if (change < 0)
                continue;
            else if (token == "local")
                at = declare(at);
            else if (token == ";" && follows_mark(at))
                blocks_.back().statements.push_back(at);
            else if (is_variable(at))
                use(at);
        }
        return std::move(edits_);
    }

private:
    [[nodiscard]] bool follows_mark(std::size_t at) const {
        const std::string_view gap(end_of(tokens_[at - 1]), end_of(tokens_[at]));
        return gap.find(lua::mark_opening) != std::string_view::npos;
    }

    [[nodiscard]] bool is_variable(std::size_t at) const {
        return tokens_[at].kind == Token::Kind::Word && tokens_[at - 1] != "." && tokens_[at - 1] != ":";
    }

    [[nodiscard]] bool declares(const Declaration& declaration, std::string_view name) const {
        for (std::size_t at = declaration.first + 1; at <= declaration.last; at += 2)
            if (tokens_[at] == name) return true;
        return false;
    }

    /// Returns the last token that it has read.
    std::size_t declare(std::size_t first) {
        std::size_t last = first + 1;
        while (last + 3 < tokens_.size() && tokens_[last + 1] == ",") last += 2;
        if (last + 1 == tokens_.size() || tokens_[last] == "function" || tokens_[last + 1] == "<") {
            blocks_.back().statements.clear(); // Haxe writes none such, so it is the game's own Lua
            return first;
        }
        blocks_.back().declarations.push_back({first, last, tokens_[last + 1] == "=" ? 0 : last});
        functions_.back().locals += (last - first + 1) / 2;
        return last;
    }

    void end_values(std::size_t at) {
        std::vector<Declaration>& declarations = blocks_.back().declarations;
        if (!declarations.empty() && declarations.back().in_scope_from == 0)
            declarations.back().in_scope_from = at;
    }

    /// Arguments, loop variables and the keys of tables count as uses too, which only keeps a local longer.
    void use(std::size_t at) {
        for (Block& block : std::views::reverse(blocks_))
            for (Declaration& each : std::views::reverse(block.declarations)) {
                if (!declares(each, tokens_[at].text)) continue;
                each.last_use = at;
                if (each.in_scope_from > 0) return;
            }
    }

    void close_block() {
        const Block block = std::move(blocks_.back());
        blocks_.pop_back();
        for (std::size_t i = 1; i < block.statements.size(); ++i) {
            const auto from = [&](std::size_t at) {
                return std::ranges::lower_bound(block.declarations, at, {}, &Declaration::first);
            };
            const std::size_t start = block.statements[i - 1], end = block.statements[i];
            enclose(start, end, {from(start), from(end)});
        }
        if (!block.is_function) return;
        if (const Function& function = functions_.back(); function.locals >= many_locals)
            edits_.insert(edits_.end(), function.edits.begin(), function.edits.end());
        functions_.pop_back();
    }

    /// Whether its names would mean the same everywhere in its statement if they were declared at `start`.
    [[nodiscard]] bool can_move(const Declaration& declaration, std::size_t start) const {
        for (std::size_t at = start; at < declaration.in_scope_from; ++at)
            if ((at < declaration.first || at > declaration.last) && is_variable(at) &&
                declares(declaration, tokens_[at].text))
                return false;
        return declaration.in_scope_from > 0;
    }

    /// Makes `local t = 1; local a = t;` into `local a; do local t = 1; a = t; end`, if only `a` is used
    /// later.
    void enclose(std::size_t start, std::size_t end, std::span<const Declaration> declarations) {
        std::string opening;
        std::vector<Edit> moves;
        for (const Declaration& each : declarations) {
            if (each.last_use < end) continue;
            if (!can_move(each, start)) return;
            const Token& local = tokens_[each.first];
            const std::string_view text(&local.text.front(), end_of(tokens_[each.last]));
            if (text.find('\n') != std::string_view::npos) return;
            opening += fmt(" {};", text);
            moves.push_back({text.data(), tokens_[each.last + 1] == "=" ? local.text.size() : text.size()});
        }
        if (moves.size() == declarations.size()) return;
        std::vector<Edit>& edits = functions_.back().edits;
        edits.push_back({end_of(tokens_[start]), 0, opening + " do "});
        edits.insert(edits.end(), moves.begin(), moves.end());
        edits.push_back({end_of(tokens_[end - 1]), 0, " end"});
    }

    Tokens tokens_;
    std::vector<Block> blocks_;
    std::vector<Function> functions_;
    std::vector<Edit> edits_;
};

} // namespace

std::string scope_temporaries(std::string_view lua) {
    std::vector<Edit> edits = Scoper(lua::tokenize(lua)).edits();
    std::ranges::stable_sort(edits, {}, &Edit::at);
    std::string text;
    const char* copied = lua.data();
    for (const Edit& edit : edits) {
        text.append(copied, edit.at).append(edit.added);
        copied = edit.at + edit.removed;
    }
    return text.append(copied, lua.data() + lua.size());
}

} // namespace molt::tools::haxe
