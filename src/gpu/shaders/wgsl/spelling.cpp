#include "gpu/shaders/wgsl/spelling.h"

#include "core/error.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/wgsl/constants.h"

#include <array>
#include <set>

namespace molt::gpu::wgsl {
namespace {

using Aliases = std::map<std::string_view, std::string_view>;

std::string_view resolved(std::string_view name, const Aliases& aliases) {
    constexpr int max_steps = 100; // which ends a cycle
    for (int step = 0; step < max_steps && aliases.contains(name); ++step) name = aliases.at(name);
    return name;
}

std::string literal(const Value& value) {
    std::string parts;
    for (const Value& part : value.parts) parts += (parts.empty() ? "" : ", ") + literal(part);
    if (!parts.empty()) return fmt("vec{}({})", value.parts.size(), parts);
    constexpr std::array suffixes{"", "", "", "i", "u", "f"}; // by type
    const std::string_view suffix = suffixes[static_cast<std::size_t>(value.type)];
    const bool real = value.type == Value::Type::AbstractFloat || value.type == Value::Type::F32;
    return real ? fmt("({:.17e}{})", value.number, suffix) : fmt("({:.0f}{})", value.number, suffix);
}

class Folder {
public:
    Folder(const Syntax& syntax, std::span<const Token> tokens)
        : syntax_(syntax), tokens_(tokens), constants_(syntax), edits_(syntax.text().text(), tokens) {}

    std::optional<ShaderText> run() {
        for (const Declaration& each : syntax_.declarations()) {
            for_each_expression(each, [&](const Expression& expression) { fold(expression); });
            demote_constants(each.body);
        }
        return changed_ ? std::optional(syntax_.text().edited(edits_.result())) : std::nullopt;
    }

private:
    [[nodiscard]] bool naga_lacks(std::string_view function) const {
        return is_one_of(function, "distance dot length mix normalize smoothstep") && !syntax_.find(function);
    }

    void fold(const Expression& expression) {
        if (expression.kind == Expression::Kind::Call && naga_lacks(expression.text)) {
            const std::optional<Value> value = constants_.value_of(expression);
            if (!value) return; // naga will say why not
            const std::size_t name = index_of(tokens_, expression.text);
            for (std::size_t i = closing(tokens_, name + 1); i > name; --i) edits_[i].clear();
            edits_[name] = literal(*value);
            changed_ = true;
            return;
        }
        for (const Expression& each : expression.templates) fold(each);
        for (const Expression& each : expression.operands) fold(each);
    }

    void demote_constants(std::span<const Token> body) {
        std::set<std::string_view> demoted;
        const Token* keyword = nullptr;
        for (const Token& token : body) {
            if (token == "const" || token == ";") keyword = token == ";" ? nullptr : &token;
            if (!keyword || &token == keyword + 1) continue;
            if (!demoted.contains(token.text) && !(naga_lacks(token.text) && (&token)[1] == "(")) continue;
            edits_[index_of(tokens_, keyword->text)] = "let";
            demoted.insert(keyword[1].text);
            changed_ = true;
        }
    }

    const Syntax& syntax_;
    std::span<const Token> tokens_;
    Constants constants_;
    TokenEdits edits_;
    bool changed_ = false;
};

} // namespace

std::optional<ShaderText> with_constants_folded(const Syntax& syntax, std::span<const Token> tokens) {
    return Folder(syntax, tokens).run();
}

bool is_resource(const Syntax& syntax, const Declaration& declaration) {
    if (declaration.kind != Declaration::Kind::Var || !declaration.type) return false;
    if (!declaration.templates.empty()) return is_one_of(declaration.templates[0].text, "uniform storage");
    const std::string_view type = syntax.resolve(*declaration.type).text;
    return type.starts_with("texture_") || is_one_of(type, "sampler sampler_comparison");
}

std::optional<ShaderText> with_bindings_numbered(const Syntax& syntax, std::span<const Token> tokens) {
    std::vector<const Declaration*> numbered, missing;
    for (const Declaration& each : syntax.declarations())
        if (is_resource(syntax, each))
            (each.find("group") && each.find("binding") ? numbered : missing).push_back(&each);
    if (missing.empty()) return std::nullopt;
    constexpr std::size_t max_resources = 1000; // as many as WebGPU has numbers for in a group
    if (numbered.size() + missing.size() > max_resources)
        syntax.text().fail_at(
            missing.back()->name,
            fmt("a shader can declare at most {} buffers, textures and samplers", max_resources));

    Constants constants(syntax);
    const auto place_of = [&](const Declaration& variable) {
        return std::pair(constants.attribute(variable, "group").value_or(0),
                         constants.attribute(variable, "binding").value_or(0));
    };
    std::set<std::pair<std::uint32_t, std::uint32_t>> taken;
    for (const Declaration* each : numbered) taken.insert(place_of(*each));
    // One that has only its binding can move only to another group, and those are few. So it chooses first.
    std::ranges::stable_partition(missing,
                                  [](const Declaration* each) { return each->find("binding") != nullptr; });
    TokenEdits edits(syntax.text().text(), tokens);
    for (const Declaration* each : missing) {
        auto [group, index] = place_of(*each);
        while (!taken.emplace(group, index).second) ++(each->find("binding") ? group : index);
        std::size_t keyword =
            index_of(tokens, each->templates.empty() ? each->name : each->templates[0].text) - 1;
        while (tokens[keyword] != "var") --keyword;
        if (!each->find("binding")) edits[keyword].insert(0, fmt("@binding({}) ", index));
        if (!each->find("group")) edits[keyword].insert(0, fmt("@group({}) ", group));
    }
    return syntax.text().edited(edits.result());
}

ShaderText respelled(const ShaderText& text) {
    const std::vector<Token> tokens = tokenize(text.text());
    const auto at = [&](std::size_t i) -> const Token& { return tokens[std::min(i, tokens.size() - 1)]; };
    Aliases aliases;
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if (at(i) == "alias" && at(i + 4) == ";") aliases.emplace(at(i + 1).text, at(i + 3).text);

    TokenEdits edits(text.text(), tokens);
    int braces = 0;
    bool asserting = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        braces += at(i) == "{" ? 1 : at(i) == "}" ? -1 : 0;
        if (at(i) == "," && is_one_of(at(i + 1).text, ") >") && !is_one_of(at(i - 1).text, "( < ,")) {
            edits[i].clear();
        } else if (at(i) == "var" && at(i + 1) == "<" && at(i + 2) == "function") {
            const std::size_t end = at(i + 3) == "," ? i + 4 : i + 3;
            while (at(end) == ">" && i < end) edits[++i] = " ";
        } else if (at(i) == "const_assert" && at(i + 1) == "(") { // naga stops at that bracket's end
            edits[i] += '(';
            asserting = true;
        } else if (at(i) == ";" && asserting) {
            edits[i] = ");";
            asserting = false;
        } else if ((at(i) == "atomic" || at(i).text.starts_with("texture_")) && at(i + 1) == "<") {
            if (aliases.contains(at(i + 2).text)) edits[i + 2] = resolved(at(i + 2).text, aliases);
        } else if (at(i) == "@" && at(i + 1) == "diagnostic" && at(i + 2) == "(") {
            // On a statement. naga doesn't make the check that it turns off.
            const std::size_t end = closing(tokens, i + 2);
            const bool on_statement = braces > 0 || at(end + 1) == "{";
            for (; on_statement && i <= end; ++i) edits[i].clear();
            i = end;
        }
    }
    return text.edited(edits.result());
}

} // namespace molt::gpu::wgsl
