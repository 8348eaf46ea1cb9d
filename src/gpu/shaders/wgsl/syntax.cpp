#include "gpu/shaders/wgsl/syntax.h"

#include "core/error.h"
#include "core/scoped.h"
#include "gpu/shaders/strings.h"

namespace molt::gpu::wgsl {
namespace {

/// `check_nesting` has bounded how deep this recurses.
class Parser {
public:
    Parser(const ShaderText& text, std::span<const Token> tokens) : text_(text), next_(tokens.data()) {}

    std::vector<Declaration> module() {
        std::vector<Declaration> all;
        while (next_->kind != Token::Kind::End) {
            if (is_one_of(next_->text, "; enable requires diagnostic const_assert"))
                while (take() != ";") {
                }
            else
                all.push_back(declaration());
        }
        return all;
    }

    Expression type() {
        Expression result{Expression::Kind::Name, word()};
        result.templates = templates();
        return result;
    }

private:
    [[noreturn]] void expected(std::string_view what) const {
        text_.fail_at(next_->text, fmt("expected {}", what));
    }

    std::string_view take() {
        if (next_->kind == Token::Kind::End) expected("more before the end of the file");
        return next_++->text;
    }

    bool accept(std::string_view token) { return *next_ == token && !take().empty(); }

    void expect(std::string_view token) {
        if (!accept(token)) expected(fmt("`{}`", token));
    }

    std::string_view word() {
        if (next_->kind != Token::Kind::Word) expected("a name");
        return take();
    }

    /// Items with commas between them, up to and with `close`.
    template <class Read>
    auto list(std::string_view close, Read read) {
        std::vector<decltype(read())> items;
        while (!accept(close)) {
            items.push_back(read());
            if (*next_ != close) expect(",");
        }
        return items;
    }

    Declaration declaration() {
        using enum Declaration::Kind;
        Declaration result{.attributes = attributes()};
        if (!is_one_of(next_->text, "alias const override var struct fn")) expected("a declaration");
        const std::string_view keyword = take();
        result.templates = templates();
        result.name = word();
        if (keyword == "struct") {
            result.kind = Struct;
            expect("{");
            result.fields = list("}", [&] { return field(); });
        } else if (keyword == "fn") {
            result.kind = Function;
            function(result);
        } else {
            result.kind = keyword == "alias" ? Alias : keyword == "const" ? Const : Override;
            if (keyword == "var") result.kind = Var;
            if (accept(result.kind == Alias ? "=" : ":")) result.type = type();
            if (accept("=")) result.value = expression();
            expect(";");
        }
        return result;
    }

    void function(Declaration& result) {
        expect("(");
        result.fields = list(")", [&] { return field(); });
        if (accept("->")) result.results.push_back({.attributes = attributes(), .type = type()});
        attributes();
        const Token* start = next_;
        expect("{");
        for (int open = 1; open > 0;) {
            const std::string_view token = take();
            open += token == "{" ? 1 : token == "}" ? -1 : 0;
        }
        result.body = {start, next_};
    }

    Declaration field() {
        Declaration result{.attributes = attributes()};
        result.name = word();
        expect(":");
        result.type = type();
        return result;
    }

    std::vector<Attribute> attributes() {
        std::vector<Attribute> all;
        while (accept("@")) {
            Attribute& attribute = all.emplace_back(word());
            if (!accept("(")) continue;
            const char* start = next_->text.data();
            attribute.arguments = list(")", [&] { return expression(); });
            attribute.inside = {start, static_cast<std::size_t>(next_[-1].text.data() - start)};
        }
        return all;
    }

    std::vector<Expression> templates() {
        if (!accept("<")) return {};
        return list(">", [&] { return expression(true); });
    }

    Expression expression(bool in_template = false) {
        const Scoped scope(in_template_, in_template);
        return binary(1);
    }

    [[nodiscard]] std::string_view next_operator() const {
        return in_template_ && *next_ == ">" ? "" : operator_at(next_);
    }

    Expression binary(int lowest) {
        Expression left = unary();
        for (std::string_view symbol; symbol = next_operator(), precedence(symbol) >= lowest;) {
            next_ += symbol == ">>" || symbol == ">=" ? 2 : 1;
            left = around(std::move(left), Expression::Kind::Operator, symbol);
            left.operands.push_back(binary(precedence(symbol) + 1));
        }
        return left;
    }

    Expression unary() {
        if (is_one_of(next_->text, "- ! ~ * &")) {
            const std::string_view symbol = take();
            return around(unary(), Expression::Kind::Operator, symbol);
        }
        Expression result = primary();
        while (*next_ == "." || *next_ == "[") {
            if (accept(".")) {
                result = around(std::move(result), Expression::Kind::Member, word());
            } else {
                result = around(std::move(result), Expression::Kind::Index, take());
                result.operands.push_back(expression());
                expect("]");
            }
        }
        return result;
    }

    Expression primary() {
        if (next_->kind == Token::Kind::Number) return {Expression::Kind::Number, take()};
        if (accept("(")) {
            Expression inner = expression();
            expect(")");
            return inner;
        }
        Expression result{Expression::Kind::Name, word()};
        if (takes_templates(result.text)) result.templates = templates();
        if (accept("(")) {
            result.kind = Expression::Kind::Call;
            result.operands = list(")", [&] { return expression(); });
        }
        return result;
    }

    static Expression around(Expression operand, Expression::Kind kind, std::string_view text) {
        Expression result{kind, text};
        result.operands.push_back(std::move(operand));
        return result;
    }

    const ShaderText& text_;
    const Token* next_;
    bool in_template_ = false;
};

} // namespace

const Expression& Declaration::declared_type() const {
    if (!type) fail("`{}` needs a type", name);
    return *type;
}

const Attribute* Declaration::find(std::string_view attribute) const {
    const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

Syntax::Syntax(const ShaderText& text, std::span<const Token> tokens)
    : text_(text), declarations_(Parser(text, tokens).module()) {
    for (std::size_t i = 0; i < declarations_.size(); ++i) by_name_.emplace(declarations_[i].name, i);
}

const Declaration* Syntax::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : &declarations_[found->second];
}

const Expression& Syntax::resolve(const Expression& type) const {
    const Expression* current = &type;
    for (std::size_t step = 0; step <= declarations_.size(); ++step) {
        const Declaration* alias = find(current->text);
        if (!alias || alias->kind != Declaration::Kind::Alias || !alias->type) return *current;
        current = &*alias->type;
    }
    text_.fail_at(type.text, fmt("`{}` is an alias of itself", type.text));
}

const Declaration* Syntax::find_struct(const Expression& type) const {
    const Declaration* found = find(resolve(type).text);
    return found && found->kind == Declaration::Kind::Struct ? found : nullptr;
}

void for_each_expression(const Declaration& declaration, FunctionRef<void(const Expression&)> visit) {
    if (declaration.type) visit(*declaration.type);
    if (declaration.value) visit(*declaration.value);
    for (const Attribute& attribute : declaration.attributes)
        if (!is_one_of(attribute.name, "builtin diagnostic interpolate"))
            for (const Expression& argument : attribute.arguments) visit(argument);
    for (const Declaration& each : declaration.fields) for_each_expression(each, visit);
    for (const Declaration& each : declaration.results) for_each_expression(each, visit);
}

Expression parse_type(const ShaderText& text, std::span<const Token> tokens) {
    return Parser(text, tokens).type();
}

} // namespace molt::gpu::wgsl
