#include "tools/rgss/listing.h"

#include <algorithm>
#include <tuple>

namespace molt::tools::rgss_api {

void Scope::add(Member member, int version) {
    const auto all_but_versions = [](const Member& of) {
        return std::tie(of.kind, of.doc, of.forms, of.type, of.writable, of.takes);
    };
    auto place = members.end();
    for (auto known = members.begin(); known != members.end(); ++known) {
        if (known->name != member.name || known->of_instances != member.of_instances) continue;
        if (known->versions.test(version - 1)) return;
        if (all_but_versions(*known) == all_but_versions(member)) {
            known->versions.set(version - 1);
            return;
        }
        place = known + 1;
    }
    member.versions.set(version - 1);
    members.insert(place, std::move(member));
}

const Scope* Listing::find(std::string_view name) const {
    const auto found = std::ranges::find(scopes, name, &Scope::name);
    return found == scopes.end() ? nullptr : &*found;
}

Scope& Listing::open(std::string_view name, bool is_class, std::string_view parent, std::string_view doc,
                     int version) {
    const auto found = std::ranges::find(scopes, name, &Scope::name);
    Scope& scope =
        found != scopes.end() ? *found : scopes.emplace_back(Scope{std::string(name), "", is_class});
    if (scope.doc.empty()) scope.doc = doc;
    if (!parent.empty() && !scope.versions.test(version - 1)) {
        if (scope.parents.empty() || scope.parents.back().first != parent)
            scope.parents.emplace_back(parent, 0);
        scope.parents.back().second.set(version - 1);
    }
    scope.versions.set(version - 1);
    return scope;
}

} // namespace molt::tools::rgss_api
