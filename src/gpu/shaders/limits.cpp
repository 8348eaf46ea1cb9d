#include "gpu/shaders/limits.h"

#include "core/error.h"
#include "gpu/shaders/strings.h"

namespace molt::gpu {
namespace {

constexpr std::size_t max_files = 256, max_mebibytes = 8;
// On a stack of 8 MiB, wgpu-native 27 survives 10,000 operators, 3,000 else-ifs and 10,000 constants in a
// chain.
constexpr int max_operators = 6000, branch_weight = 6, max_chain = 1000;
constexpr std::size_t max_brackets = 200;
// Drivers inline every call, and unroll the zeroing and copying of an array.
constexpr double max_calls = 100'000, max_value_numbers = 8192;
constexpr double max_type_numbers = 1 << 28, max_type_members = 1 << 16;
constexpr int max_type_depth = 60;

/// What is inside one pair of brackets: a run of statements or arguments, of which the deepest counts.
struct Level {
    bool is_list = false; ///< Its commas are no operators.
    int operators = 0;    ///< In the current item, but in none of its brackets.
    int inner = 0;        ///< The depth of the current item's deepest brackets.
    int deepest = 0;

    void end_item() {
        deepest = std::max(deepest, operators + inner);
        operators = inner = 0;
    }
};

} // namespace

void check_whole(std::size_t files, std::size_t bytes) {
    if (files > max_files) fail("a shader can have at most {} files", max_files);
    if (bytes > max_mebibytes << 20)
        fail("a shader can have at most {} MiB, with its includes and macros filled in", max_mebibytes);
}

void check_brackets(const ShaderText& text) {
    std::size_t open = 0;
    for (const Token& token : tokenize(text.text())) {
        if (token == ")" && open > 0) --open;
        if (token == "(" && ++open > max_brackets)
            text.fail_at(token.text, fmt("more than {} brackets are open", max_brackets));
    }
}

void check_nesting(const ShaderText& text, std::span<const Token> tokens) {
    std::vector<Level> levels(1);
    std::size_t in_a_row = 0, templates = 0;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Token &token = tokens[i], &previous = tokens[i > 0 ? i - 1 : 0];
        const bool symbol = token.kind == Token::Kind::Symbol,
                   branch = is_one_of(token.text, "if for while do ?");
        in_a_row = is_one_of(token.text, "- + ! ~ * &") ? in_a_row + 1 : 0;
        if (token == "<" && takes_templates(previous.text)) ++templates;
        if (token == ">" && templates > 0) --templates;
        if (is_one_of(token.text, "( [ {")) {
            levels.back().operators += token == "[" ? 1 : 0;
            const bool call = previous.kind == Token::Kind::Word || previous == ">" || previous == "]";
            levels.push_back({.is_list = token == "("
                                             ? call && !is_one_of(previous.text, "if for while return")
                                             : previous == "="});
        } else if (is_one_of(token.text, ") ] }") && levels.size() > 1) {
            levels.back().end_item();
            const int depth = levels.back().deepest + 1;
            levels.pop_back();
            levels.back().inner = std::max(levels.back().inner, depth);
        } else if (symbol || branch) {
            levels.back().operators += branch ? branch_weight : 1;
        }
        if (levels.size() + in_a_row + templates > max_brackets)
            text.fail_at(token.text,
                         fmt("more than {} brackets or signs are inside one another", max_brackets));
        if (levels.back().operators + levels.back().inner > max_operators)
            text.fail_at(
                token.text,
                fmt("this statement is too long: it can have {} operators, and a branch counts as {}",
                    max_operators, branch_weight));
        if (token == "," ? levels.back().is_list : (token == ";" || token == "}") && tokens[i + 1] != "else")
            levels.back().end_item();
    }
}

void check_chains(std::span<const Dependent> declarations, const ShaderText& text) {
    struct Tally {
        std::size_t waiting = 0;
        int chain = 1;
        double calls = 1;
        std::vector<std::size_t> users;
    };
    std::vector<Tally> tallies(declarations.size());
    std::vector<std::size_t> ready;
    for (std::size_t i = 0; i < declarations.size(); ++i) {
        tallies[i].waiting = declarations[i].uses.size();
        if (tallies[i].waiting == 0) ready.push_back(i);
        for (const std::size_t used : declarations[i].uses) tallies[used].users.push_back(i);
    }
    const auto too_long = [&](std::size_t i) {
        text.fail_at(declarations[i].line, fmt("more than {} declarations each need the next", max_chain));
    };
    for (std::size_t done = 0; done < ready.size(); ++done) {
        const std::size_t i = ready[done];
        if (tallies[i].chain > max_chain) too_long(i);
        if (tallies[i].calls > max_calls)
            text.fail_at(declarations[i].line,
                         fmt("this function leads to more than {:.0f} calls", max_calls));
        for (const std::size_t user : tallies[i].users) {
            tallies[user].chain = std::max(tallies[user].chain, tallies[i].chain + 1);
            if (declarations[i].is_function) tallies[user].calls += tallies[i].calls;
            if (--tallies[user].waiting == 0) ready.push_back(user);
        }
    }
    // The rest lead into a cycle, which the compiler reports if it gets round it.
    if (declarations.size() - ready.size() > max_chain)
        too_long(static_cast<std::size_t>(std::ranges::max_element(tallies, {}, &Tally::waiting) -
                                          tallies.begin()));
}

void Extent::add_member(const Extent& member) {
    numbers += member.numbers;
    members += member.members + 1;
    depth = std::max(depth, member.depth + 1);
}

void check_type(const Extent& extent, const ShaderText& text, int line) {
    if (extent.numbers > max_type_numbers) text.fail_at(line, "this type is too large: over 1 GiB");
    if (extent.members > max_type_members || extent.depth > max_type_depth)
        text.fail_at(line, "this type has too many structs and arrays inside one another");
}

void check_value(const Extent& extent, const ShaderText& text, int line) {
    if (extent.numbers > max_value_numbers)
        text.fail_at(line,
                     fmt("a variable or constant can hold {} numbers, not {:.0f}; use a buffer or a texture",
                         max_value_numbers, extent.numbers));
}

} // namespace molt::gpu
