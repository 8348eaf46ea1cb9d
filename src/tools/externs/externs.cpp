#include "tools/externs/externs.h"

#include "core/error.h"
#include "core/install.h"
#include "tools/api_docs.h"
#include "tools/externs/members.h"
#include "tools/externs/names.h"

#include <array>

namespace molt::embedded {
std::string_view haxe_Color();
std::string_view haxe_Component();
std::string_view haxe_Kinds();
std::string_view haxe_Numbers();
std::string_view haxe_Raw();
std::string_view haxe_Results();
std::string_view haxe_Stored();
std::string_view haxe_Tweens();
std::string_view haxe_Values();
} // namespace molt::embedded

namespace molt::tools {
namespace {

using namespace externs;
using api::Function;
using api::Scope;

struct Definition {
    std::string name, text;
};

/// The files under haxe/src/molt/ that aren't generated, by their paths there.
std::array<std::pair<std::string_view, std::string_view>, 9> written_by_hand() {
    using namespace embedded;
    return {{{"Color", haxe_Color()},
             {"Component", haxe_Component()},
             {"Numbers", haxe_Numbers()},
             {"bridge/Kinds", haxe_Kinds()},
             {"bridge/Raw", haxe_Raw()},
             {"bridge/Results", haxe_Results()},
             {"bridge/Stored", haxe_Stored()},
             {"bridge/Tweens", haxe_Tweens()},
             {"bridge/Values", haxe_Values()}}};
}

/// The class that a module's call belongs to in Haxe, or nothing if it stays in the module.
std::string_view adopter(const Scope& module, const Function& call) {
    if (call.results.size() != 1) return {};
    const std::string_view made = call.results[0].type.name;
    return call.name == made || (module.name == "math" && is_vector(made)) ? made : "";
}

Definition enum_of(const api::Choice& choice) {
    const std::string values = join(choice.values, "", [&](std::string_view value) {
        return fmt("\tvar {} = \"{}\";\n", enum_value(choice.name, value), value);
    });
    return {std::string(choice.name), fmt("{}enum abstract {}(String) from String to String {{\n{}}}\n",
                                          comment(choice.doc), choice.name, values)};
}

Definition typedef_of(const Scope& record) {
    const std::string fields = join(record.fields, "\n", [](const api::Variable& field) {
        return fmt("\t{}\tvar {}{}:{};\n", comment(field.doc), field.type.optional ? "?" : "",
                   camel(field.name), haxe_type(field.type, Way::In));
    });
    return {std::string(record.name),
            fmt("{}typedef {} = {{\n{}}}\n", comment(record.doc), record.name, fields)};
}

std::string body_of(const Members& members, bool with_hidden) {
    const std::string hidden = with_hidden && !members.hidden().empty() ? "\n" + members.hidden() : "";
    return members.shown().empty() ? "{}\n" : fmt("{{{}{}}}\n", members.shown(), hidden);
}

Definition class_of(const api::Schema& schema, const Scope& type) {
    const std::string name(type.name);
    Members members(schema, name);
    bool has_constructor = false;
    for (const Scope& module : schema.modules)
        for (const Function& call : module.functions) {
            if (adopter(module, call) != name) continue;
            if (upper_camel(call.name) == name) {
                members.add_constructor(call);
                has_constructor = true;
            } else {
                members.add_call(call, true);
            }
        }
    for (const api::Variable& field : type.fields) members.add_field(field, false);
    for (const Function& call : type.functions) members.add_call(call, false);
    if (!is_vector(name))
        return {name, fmt("{0}@:native(\"_molt_{1}.{2}\")\nextern final class {2} {3}", comment(type.doc),
                          has_constructor ? "kinds" : "classes", name, body_of(members, true))};
    for (const api::Operation& operation : type.operations) members.add_operation(operation);
    return {name, fmt("{0}abstract {1}(Native{1}) {2}\n@:native(\"molt.math\")\nprivate extern class "
                      "Native{1} {{\n{3}}}\n",
                      comment(type.doc), name, body_of(members, false), members.hidden())};
}

Definition module_of(const api::Schema& schema, const Scope& module) {
    const std::string name = module_class(module.name);
    Members members(schema, name);
    for (const api::Variable& field : module.fields) members.add_field(field, true);
    for (const Function& call : module.functions)
        if (adopter(module, call).empty()) members.add_call(call, true);
    const std::string_view doc =
        module.name == "math" ? "Blending and easing of numbers. The vectors' own calls are in their types."
                              : module.doc;
    return {name, fmt("{}@:native(\"{}\")\nextern final class {} {}", comment(doc), module_name(module), name,
                      body_of(members, true))};
}

std::vector<Definition> definitions(const api::Schema& schema) {
    std::vector<Definition> all;
    all.reserve(schema.modules.size() + schema.classes.size() + schema.records.size() + schema.enums.size());
    for (const Scope& module : schema.modules) all.push_back(module_of(schema, module));
    for (const Scope& type : schema.classes) all.push_back(class_of(schema, type));
    for (const Scope& record : schema.records) all.push_back(typedef_of(record));
    for (const api::Choice& choice : schema.enums) all.push_back(enum_of(choice));
    for (const api::Variable& alias : schema.aliases)
        if (alias.name != "Color")
            all.emplace_back(std::string(alias.name), fmt("{}typedef {} = {};\n", comment(alias.doc),
                                                          alias.name, haxe_type(alias.type, Way::In)));
    return all;
}

std::string imports_for(const std::string& text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> needs{
        {{"EitherType<", "haxe.extern.EitherType"},
         {"Kinds.", "molt.bridge.Kinds"},
         {"_molt_kinds.", "molt.bridge.Kinds"},
         {"Raw.", "molt.bridge.Raw"},
         {":Results", "molt.bridge.Results"},
         {"Stored.", "molt.bridge.Stored"},
         {"Tweens.", "molt.bridge.Tweens"},
         {"Values.", "molt.bridge.Values"}}};
    std::string imports;
    for (const auto& [sign, path] : needs)
        if (text.find(sign) != std::string::npos) imports += fmt("import {};\n", path);
    return imports.empty() ? "" : imports + "\n";
}

/// A file's types, less its package and imports.
std::string_view types_in(std::string_view file) {
    return file.substr(file.find("/**"));
}

} // namespace

std::string api_as_haxe(const api::Schema& schema) {
    std::string text =
        fmt("// The API of Molt {}, from `molt api --haxe`.\n\nimport haxe.extern.EitherType;\n", version());
    for (const Definition& each : definitions(schema)) text += "\n" + each.text;
    for (const auto& [path, file] : written_by_hand()) text += fmt("\n{}", types_in(file));
    return text;
}

std::map<std::string, std::string> api_as_haxe_files(const api::Schema& schema) {
    std::map<std::string, std::string> files;
    for (const auto& [path, file] : written_by_hand()) files.emplace(fmt("molt/{}.hx", path), file);
    for (const Definition& each : definitions(schema)) {
        const std::string text = fmt("// Generated by `molt api --haxe`.\npackage molt;\n\n{}{}",
                                     imports_for(each.text), each.text);
        if (!files.emplace(fmt("molt/{}.hx", each.name), text).second)
            throw std::logic_error(fmt("two of Haxe's types are called {}", each.name));
    }
    return files;
}

} // namespace molt::tools
