#include "core/error.h"
#include "core/install.h"
#include "tools/api_docs.h"

namespace molt {

namespace embedded {
std::string_view reference_css();
}

namespace tools {
namespace {

using api::Variable;

/// Escapes a line of doc, and sets what is in backticks as code.
std::string prose(std::string_view doc) {
    std::string html;
    bool in_code = false;
    for (const char c : doc) {
        switch (c) {
        case '<': html += "&lt;"; break;
        case '&': html += "&amp;"; break;
        case '`': html += std::exchange(in_code, !in_code) ? "</code>" : "<code>"; break;
        default: html += c;
        }
    }
    return html;
}

std::string linked(const api::Type& type) {
    using Kind = api::Type::Kind;
    if (type.kind == Kind::Named) return fmt("<a href=\"#{0}\">{0}</a>", type.name);
    if (type.kind == Kind::ByName) return fmt("table&lt;string, {}&gt;", linked(type.of[0]));
    if (type.kind == Kind::List)
        return type.of[0].kind == Kind::Union ? fmt("({})[]", linked(type.of[0])) : linked(type.of[0]) + "[]";
    return type.kind == Kind::Union ? join(type.of, "|", linked) : type_name(type);
}

std::string typed(const Variable& variable) {
    return fmt("{}<span class=type>{}: {}</span>", variable.name, variable.type.optional ? "?" : "",
               linked(variable.type));
}

std::string setter(const Variable& field) {
    if (!field.assigned) return "";
    const std::string takes = *field.assigned == field.type ? ""
                                                            : fmt(" to {}{}", linked(*field.assigned),
                                                                  field.assigned->optional ? " or nil" : "");
    return fmt("<span class=effect>can be set{}</span>", takes);
}

std::string usage(const api::Operation& operation) {
    const std::string sign = fmt("<b>{}</b>", api::symbol(operation.which));
    const std::string operands = join(operation.operands, fmt(" {} ", sign), linked);
    return fmt("{} → {}", operation.operands.size() == 1 ? fmt("{}({})", sign, operands) : operands,
               linked(operation.result));
}

class Page {
public:
    void heading(std::string_view name, std::string_view doc) {
        nav_ += fmt("<a href=\"#{0}\">{0}</a>\n", name);
        main_ += fmt("<h2 id=\"{0}\">{0}</h2>\n<p>{1}</p>\n", name, prose(doc));
    }

    void code(std::string_view html) { main_ += fmt("<p><code>{}</code></p>\n", html); }

    /// `owner` goes before each function's name.
    void scope(const api::Scope& scope, std::string_view name, std::string_view owner, bool with_effects) {
        heading(name, scope.doc);
        main_ += "<dl>\n";
        for (const Variable& field : scope.fields)
            main_ += fmt("<dt>{}{}</dt><dd>{}</dd>\n", typed(field), setter(field), prose(field.doc));
        for (const api::Operation& operation : scope.operations)
            main_ += fmt("<dt>{}</dt>\n", usage(operation));
        for (const api::Function& function : scope.functions) {
            main_ += fmt("<dt id=\"{0}{1}\">{0}<b>{1}</b>({2})", owner, function.name,
                         join(function.parameters, ", ", typed));
            if (!function.results.empty()) main_ += " → " + join(function.results, ", ", typed);
            if (with_effects) main_ += fmt("<span class=effect>{}</span>", effect_name(function.effect));
            main_ += fmt("</dt><dd>{}</dd>\n", prose(function.doc));
        }
        main_ += "</dl>\n";
    }

    [[nodiscard]] std::string html() const {
        return fmt(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Molt {0} API</title>
<style>
{1}</style>
<nav>
{2}</nav>
<main>
<h1>Molt {0} API</h1>
<p>A call that <i>acts</i> can't be made at a file's top level, which runs again with every save.
One that <i>reads</i> or <i>declares</i> can. A name with <code>?</code> may be left out.</p>
{3}</main>
</html>
)",
                   version(), embedded::reference_css(), nav_, main_);
    }

private:
    std::string nav_, main_;
};

} // namespace

std::string api_as_html(const api::Schema& schema) {
    Page page;
    page.scope(schema.game, schema.game.name, "game.", false);
    for (const api::Scope& module : schema.modules)
        page.scope(module, module_name(module), fmt("{}.", module.name.empty() ? "molt" : module.name), true);
    for (const api::Scope& type : schema.classes) page.scope(type, type.name, fmt("{}:", type.name), true);
    for (const api::Scope& record : schema.records) page.scope(record, record.name, "", false);
    for (const Variable& alias : schema.aliases) {
        page.heading(alias.name, alias.doc);
        page.code(linked(alias.type));
    }
    for (const api::Choice& choice : schema.enums) {
        page.heading(choice.name, choice.doc);
        page.code(join(choice.values, " | ", [](std::string_view value) { return fmt("\"{}\"", value); }));
    }
    return page.html();
}

} // namespace tools
} // namespace molt
