#include "core/error.h"
#include "tools/api_docs.h"

namespace molt::tools {
namespace {

using api::Variable;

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

class Page : public ReferencePage {
public:
    void code(std::string_view html) { add(fmt("<p><code>{}</code></p>\n", html)); }

    /// `owner` goes before each function's name.
    void scope(const api::Scope& scope, std::string_view name, std::string_view owner, bool with_effects) {
        heading(name, scope.doc);
        add("<dl>\n");
        for (const Variable& field : scope.fields)
            add(fmt("<dt>{}{}</dt><dd>{}</dd>\n", typed(field), setter(field), prose(field.doc)));
        for (const api::Operation& operation : scope.operations) add(fmt("<dt>{}</dt>\n", usage(operation)));
        for (const api::Function& function : scope.functions) {
            add(fmt("<dt id=\"{0}{1}\">{0}<b>{1}</b>({2})", owner, function.name,
                    join(function.parameters, ", ", typed)));
            if (!function.results.empty()) add(" → " + join(function.results, ", ", typed));
            if (with_effects) add(fmt("<span class=effect>{}</span>", effect_name(function.effect)));
            add(fmt("</dt><dd>{}</dd>\n", prose(function.doc)));
        }
        add("</dl>\n");
    }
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
    return page.html(
        "API",
        "A call that <i>acts</i> can't be made at a file's top level, which runs again with every save.\n"
        "One that <i>reads</i> or <i>declares</i> can. A name with <code>?</code> may be left out.");
}

} // namespace molt::tools
