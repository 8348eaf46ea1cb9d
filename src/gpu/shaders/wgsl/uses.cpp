#include "gpu/shaders/wgsl/uses.h"

#include <set>

namespace molt::gpu::wgsl {
namespace {

using Names = std::vector<std::string_view>;

void add_names(const Expression& expression, Names& names) {
    if (expression.kind == Expression::Kind::Name || expression.kind == Expression::Kind::Call)
        names.push_back(expression.text);
    for (const Expression& each : expression.templates) add_names(each, names);
    for (const Expression& each : expression.operands) add_names(each, names);
}

/// The names that a function has declared at some point in its body.
class Locals {
public:
    void open(bool is_for) { scopes_.push_back({names_.size(), is_for}); }

    /// The end of a `for` loop's body is also the end of its header's scope.
    void close() {
        do {
            for (; names_.size() > scopes_.back().first; names_.pop_back()) visible_.erase(names_.back());
            scopes_.pop_back();
        } while (!scopes_.empty() && scopes_.back().is_for);
    }

    void declare(std::string_view name) { names_.push_back(visible_.insert(name)); }
    [[nodiscard]] bool has(std::string_view name) const { return visible_.contains(name); }
    [[nodiscard]] bool in_scope() const { return !scopes_.empty(); }

private:
    struct Scope {
        std::size_t first;
        bool is_for;
    };

    std::multiset<std::string_view> visible_;
    std::vector<std::multiset<std::string_view>::iterator> names_;
    std::vector<Scope> scopes_;
};

void add_body_names(const Declaration& function, Names& names) {
    Locals locals;
    for (const Declaration& parameter : function.fields) locals.declare(parameter.name);
    std::string_view declaring; // which its own initialiser can't see
    const std::span<const Token> body = function.body;
    const auto skip_to = [&](std::size_t& at, std::string_view token) {
        while (at + 1 < body.size() && body[at] != token) ++at;
    };
    // A body starts and ends with a brace, so every other token has one on either side.
    for (std::size_t at = 0; at < body.size(); ++at) {
        const Token& token = body[at];
        if (token == "{" || token == "for") {
            locals.open(token == "for");
        } else if (token == "}") {
            if (locals.in_scope()) locals.close();
        } else if (token == ";") {
            if (!declaring.empty()) locals.declare(declaring);
            declaring = {};
        } else if (token == "@") {
            if (body[++at] == "diagnostic") skip_to(at, ")");
        } else if (token == "let" || token == "var" || token == "const") {
            if (body[at + 1] == "<") skip_to(at, ">");
            if (++at < body.size()) declaring = body[at].text;
        } else if (token.kind == Token::Kind::Word && body[at - 1] != "." && !locals.has(token.text)) {
            names.push_back(token.text);
        }
    }
}

} // namespace

std::vector<const Declaration*> named_by(const Syntax& syntax, const Declaration& declaration) {
    Names names;
    for_each_expression(declaration, [&](const Expression& each) { add_names(each, names); });
    add_body_names(declaration, names);
    std::vector<const Declaration*> found;
    for (const std::string_view name : names)
        if (const Declaration* each = syntax.find(name)) found.push_back(each);
    return found;
}

std::vector<const Declaration*> reached_from(const Syntax& syntax, const Declaration& start) {
    std::set<const Declaration*> reached;
    for (std::vector pending{&start}; !pending.empty();) {
        const Declaration* next = pending.back();
        pending.pop_back();
        for (const Declaration* each : named_by(syntax, *next))
            if (reached.insert(each).second) pending.push_back(each);
    }
    return {reached.begin(), reached.end()};
}

} // namespace molt::gpu::wgsl
