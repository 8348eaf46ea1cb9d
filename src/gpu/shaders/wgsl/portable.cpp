#include "gpu/shaders/wgsl/portable.h"

#include "core/error.h"
#include "gpu/shaders/limits.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/wgsl/constants.h"

namespace molt::gpu::wgsl {
namespace {

/// naga gives operators C's precedence. The standard lets only some of them meet without brackets.
bool may_meet(std::string_view outer, std::string_view inner) {
    const bool arithmetic = is_one_of(inner, "+ - * / %");
    if (inner.empty() || is_one_of(outer, "+ - * / %")) return true;
    if (is_one_of(outer, "& | ^")) return inner == outer;
    if (is_one_of(outer, "&& ||")) return inner == outer || !is_one_of(inner, "&& || & | ^");
    return !is_one_of(outer, "<< >>") && (arithmetic || is_one_of(inner, "<< >>"));
}

/// Finds the expressions among any tokens, and passes over whatever else there is. `check_nesting` has
/// bounded how deep it recurses.
class Bracketer {
public:
    Bracketer(std::span<const Token> tokens, TokenEdits& edits) : tokens_(tokens), edits_(edits) {}

    void run() {
        for (scan(); !at_end(); scan()) ++next_;
    }

private:
    struct Operand {
        std::size_t first = 0, end = 0;
        std::string_view symbol; ///< Its outermost binary operator, if that is in no brackets.
    };

    [[nodiscard]] const Token& next() const { return tokens_[next_]; }
    [[nodiscard]] bool at_end() const { return next().kind == Token::Kind::End; }

    /// Up to a closing bracket.
    void scan() {
        while (!at_end() && !is_one_of(next().text, ") ] }")) {
            const std::size_t start = next_;
            binary(1);
            if (next_ == start) ++next_;
        }
    }

    Operand binary(int lowest) {
        Operand left = unary();
        while (left.end > left.first && precedence(operator_at(&next())) >= lowest) {
            const std::string_view symbol = operator_at(&next());
            next_ += symbol == ">>" || symbol == ">=" ? 2 : 1;
            const Operand right = binary(precedence(symbol) + 1);
            if (right.end == right.first) break; // as in `i++` and `i += 1`
            for (const Operand& side : {left, right}) {
                if (may_meet(symbol, side.symbol)) continue;
                edits_[side.first].insert(0, "(");
                edits_[side.end - 1] += ')';
            }
            left = {left.first, right.end, symbol};
        }
        return left;
    }

    /// Empty if no operand starts here.
    Operand unary() {
        while (is_one_of(next().text, "case const_assert else if return switch while")) ++next_;
        const std::size_t first = next_;
        while (is_one_of(next().text, "- ! ~ * &")) ++next_;
        if (next().kind == Token::Kind::Word || next().kind == Token::Kind::Number)
            name();
        else if (next() != "(")
            return {next_, next_, {}};
        while (is_one_of(next().text, "( [ .")) {
            const bool member = next() == ".";
            ++next_;
            if (!member) scan();
            if (!at_end()) ++next_;
        }
        return {first, next_, {}};
    }

    /// With its template list, whose angle brackets are no operators.
    void name() {
        const std::string_view word = tokens_[next_++].text;
        if (next() != "<" || !(takes_templates(word) || word == "var" || word.starts_with("texture_")))
            return;
        int open = 0;
        for (std::size_t i = next_; i + 1 < tokens_.size() && !is_one_of(tokens_[i].text, "; { ) ] && ||");
             ++i) {
            if (tokens_[i] == "(" || tokens_[i] == "[") i = closing(tokens_, i);
            open += tokens_[i] == "<" ? 1 : tokens_[i] == ">" ? -1 : 0;
            if (open > 0) continue;
            next_ = i + 1;
            return;
        }
    }

    std::span<const Token> tokens_;
    TokenEdits& edits_;
    std::size_t next_ = 0;
};

void mark_flat(const Syntax& syntax, std::span<const Token> tokens, TokenEdits& edits) {
    for (const Declaration& declaration : syntax.declarations()) {
        for (const Declaration& field : declaration.fields) {
            if (!field.find("location") || field.find("interpolate")) continue;
            const std::optional<Shape> shape = shape_of(syntax, field.declared_type());
            if (shape && is_one_of(shape->scalar, "i32 u32"))
                edits[index_of(tokens, field.name)].insert(0, "@interpolate(flat) ");
        }
    }
}

/// A module may say only one thing of each rule, so any that it says itself is overruled too.
void allow_derivatives_anywhere(std::span<const Token> tokens, TokenEdits& edits) {
    for (std::size_t i = 0; i + 4 < tokens.size(); ++i)
        if (tokens[i] == "diagnostic" && tokens[i + 1] == "(" && tokens[i + 4] == "derivative_uniformity" &&
            is_one_of(tokens[i + 2].text, "error warning info"))
            edits[i + 2] = "off";
}

} // namespace

std::string portable(std::string_view wgsl) {
    const ShaderText text("", wgsl);
    const std::vector<Token> tokens = tokenize(text.text());
    TokenEdits edits(text.text(), tokens);
    try {
        check_nesting(text, tokens);
        Bracketer(tokens, edits).run();
        mark_flat(Syntax(text, tokens), tokens, edits);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the browser will say what is wrong
    }
    allow_derivatives_anywhere(tokens, edits);
    return "diagnostic(off, derivative_uniformity); " + edits.result();
}

} // namespace molt::gpu::wgsl
