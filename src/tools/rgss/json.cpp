#include "core/install.h"
#include "tools/json_list.h"
#include "tools/rgss/listing.h"

#include <nlohmann/json.hpp>

namespace molt::tools::rgss_api {
namespace {

using Json = nlohmann::ordered_json;

/// Raised only when a field changes its meaning or goes.
constexpr int format_version = 1;

/// Null if it isn't known.
Json known(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json numbers(Versions versions) {
    Json array = Json::array();
    for (std::size_t i = 0; i < versions.size(); ++i)
        if (versions[i]) array.push_back(i + 1);
    return array;
}

Json parameter(const Parameter& from) {
    Json json{{"name", from.name}, {"type", known(from.type)}, {"optional", from.optional}};
    if (from.optional) json["default"] = from.usual;
    return json;
}

Json form(const Form& from) {
    return {{"parameters", json_list(from.parameters, parameter)}, {"result", known(from.result)}};
}

Json member(const Member& from) {
    constexpr std::array<std::string_view, 3> kinds{"method", "attribute", "constant"};
    Json json{{"name", from.name},
              {"kind", kinds.at(static_cast<std::size_t>(from.kind))},
              {"instance", from.of_instances},
              {"versions", numbers(from.versions)},
              {"doc", from.doc}};
    if (from.kind == Member::Kind::Method)
        json["forms"] = json_list(from.forms, form);
    else
        json["type"] = known(from.type);
    if (from.kind == Member::Kind::Attribute) json["writable"] = from.writable;
    if (from.writable) json["assigned"] = known(from.takes);
    return json;
}

Json scope(const Scope& from) {
    const auto parent = [](const auto& each) {
        return Json{{"name", each.first}, {"versions", numbers(each.second)}};
    };
    return {{"name", from.name},
            {"kind", from.is_class ? "class" : "module"},
            {"parents", json_list(from.parents, parent)},
            {"versions", numbers(from.versions)},
            {"doc", from.doc},
            {"members", json_list(from.members, member)}};
}

} // namespace

std::string as_json(const Listing& listing) {
    const Json json{
        {"format", format_version}, {"version", version()}, {"scopes", json_list(listing.scopes, scope)}};
    return json.dump(2) + "\n";
}

} // namespace molt::tools::rgss_api
