#include "core/install.h"
#include "tools/api_docs.h"
#include "tools/json_list.h"

#include <nlohmann/json.hpp>

namespace molt::tools {
namespace {

using Json = nlohmann::ordered_json;

/// Raised only when a field changes its meaning or goes.
constexpr int format_version = 1;

Json variable(const api::Variable& from) {
    Json json{{"name", from.name}, {"type", type_name(from.type)}, {"optional", from.type.optional}};
    if (!from.doc.empty()) json["doc"] = from.doc;
    if (from.assigned) json["assigned"] = type_name(*from.assigned) + (from.assigned->optional ? "?" : "");
    return json;
}

Json function(const api::Function& from) {
    return {{"name", from.name},
            {"doc", from.doc},
            {"effect", effect_name(from.effect)},
            {"parameters", json_list(from.parameters, variable)},
            {"results", json_list(from.results, variable)}};
}

Json operation(const api::Operation& from) {
    return {{"operator", api::symbol(from.which)},
            {"operands", json_list(from.operands, type_name)},
            {"result", type_name(from.result)}};
}

Json scope(const api::Scope& from, const std::string& name) {
    return {{"name", name},
            {"doc", from.doc},
            {"fields", json_list(from.fields, variable)},
            {"functions", json_list(from.functions, function)}};
}

std::string full_name(std::string_view name) {
    return type_name({api::Type::Kind::Named, name});
}

Json type(const api::Scope& from) {
    Json json = scope(from, full_name(from.name));
    if (!from.operations.empty()) json["operators"] = json_list(from.operations, operation);
    return json;
}

} // namespace

std::string_view effect_name(api::Effect effect) {
    constexpr std::array<std::string_view, 3> names{"reads", "declares", "acts"};
    return names[static_cast<std::size_t>(effect)];
}

std::string api_as_json(const api::Schema& schema) {
    const auto module = [](const api::Scope& from) { return scope(from, module_name(from)); };
    const auto choice = [](const api::Choice& from) {
        return Json{{"name", full_name(from.name)}, {"doc", from.doc}, {"values", from.values}};
    };
    const auto alias = [](const api::Variable& from) {
        return Json{{"name", full_name(from.name)}, {"doc", from.doc}, {"type", type_name(from.type)}};
    };
    const Json json{{"format", format_version},
                    {"version", version()},
                    {"game", type(schema.game)},
                    {"modules", json_list(schema.modules, module)},
                    {"classes", json_list(schema.classes, type)},
                    {"records", json_list(schema.records, type)},
                    {"enums", json_list(schema.enums, choice)},
                    {"aliases", json_list(schema.aliases, alias)}};
    return json.dump(2) + "\n";
}

} // namespace molt::tools
