#include "core/error.h"
#include "gpu/shaders/unit.h"

#include <algorithm>
#include <map>
#include <set>

namespace molt::gpu {
namespace {

bool same_type(const DataType& a, const DataType& b) {
    return a.kind == b.kind && a.size == b.size && a.scalar == b.scalar && a.rows == b.rows &&
           a.columns == b.columns && a.count == b.count && a.stride == b.stride &&
           std::ranges::equal(a.members, b.members, [](const Member& x, const Member& y) {
               return x.name == y.name && x.offset == y.offset && same_type(x.type, y.type);
           });
}

bool same_declaration(const Binding& a, const Binding& b) {
    return a.kind == b.kind && same_type(a.type, b.type) && a.access == b.access &&
           a.dimension == b.dimension && a.texel == b.texel && a.multisampled == b.multisampled &&
           a.storage_format == b.storage_format && a.comparison == b.comparison;
}

/// A member stays optional only if both can do without it.
void add_needs(DataType& to, const DataType& from) {
    for (std::size_t i = 0; i < to.members.size(); ++i) {
        to.members[i].optional &= from.members[i].optional;
        add_needs(to.members[i].type, from.members[i].type);
    }
}

bool is_used(const Unit& unit, std::size_t binding) {
    return std::ranges::any_of(unit.entry_points, [&](const EntryPoint& entry) {
        return std::ranges::find(entry.bindings, binding) != entry.bindings.end();
    });
}

class Linker {
public:
    explicit Linker(std::vector<Unit> units) : units_(std::move(units)) {}

    ShaderCode run() {
        std::vector<std::vector<std::size_t>> places;
        places.reserve(units_.size());
        for (const Unit& unit : units_) places.push_back(add_declarations(unit));
        separate_bindings();
        for (std::size_t i = 0; i < units_.size(); ++i) add_module(units_[i], places[i]);
        return std::move(code_);
    }

private:
    /// Who declared a binding of the result first, and whether anything uses it.
    struct Origin {
        const Unit* unit;
        bool used;
    };

    /// Returns where each of the unit's bindings is in the result.
    std::vector<std::size_t> add_declarations(const Unit& unit) {
        const std::size_t earlier = code_.bindings.size();
        std::vector<std::size_t> places;
        places.reserve(unit.bindings.size());
        for (std::size_t i = 0; i < unit.bindings.size(); ++i)
            places.push_back(add_binding(unit, unit.bindings[i], is_used(unit, i), earlier));
        for (EntryPoint entry : unit.entry_points) {
            entry.module = static_cast<std::size_t>(&unit - units_.data());
            for (std::size_t& binding : entry.bindings) binding = places[binding];
            std::ranges::sort(entry.bindings);
            code_.entry_points.push_back(std::move(entry));
        }
        return places;
    }

    std::size_t add_binding(const Unit& unit, const Binding& binding, bool used, std::size_t earlier) {
        for (std::size_t i = 0; i < earlier; ++i) {
            Binding& known = code_.bindings[i];
            if (known.name != binding.name) continue;
            if (same_declaration(known, binding)) {
                add_needs(known.type, binding.type);
            } else if (binding.name.empty()) {
                continue;
            } else if (used && origins_[i].used) {
                fail("{}: \"{}\" has another type in {}; give them the same type, or different names",
                     unit.name, binding.name, origins_[i].unit->name);
            } else if (used) {
                known = binding;
            }
            origins_[i].used |= used;
            return i;
        }
        code_.bindings.push_back(binding);
        origins_.push_back({&unit, used});
        return code_.bindings.size() - 1;
    }

    /// Nobody sees the numbers, since everything is bound by name. So a clash needn't be an error.
    void separate_bindings() {
        std::set<std::pair<std::uint32_t, std::uint32_t>> taken;
        std::vector<Binding*> clashing;
        for (Binding& binding : code_.bindings)
            if (!taken.emplace(binding.group, binding.index).second) clashing.push_back(&binding);
        std::map<std::uint32_t, std::uint32_t> next;
        for (Binding* binding : clashing) {
            do binding->index = next[binding->group]++;
            while (taken.contains({binding->group, binding->index}));
        }
    }

    void add_module(Unit& unit, const std::vector<std::size_t>& places) {
        std::map<std::size_t, std::pair<std::size_t, std::uint32_t>, std::greater<>> edits; // last first
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Binding &was = unit.bindings[i], &now = code_.bindings[places[i]];
            const BindingSite& site = unit.sites[i];
            if (was.group != now.group) edits[site.group.start] = {site.group.size, now.group};
            if (was.index != now.index) edits[site.index.start] = {site.index.size, now.index};
        }
        for (const auto& [start, edit] : edits) {
            if (unit.module.spirv.empty())
                unit.module.wgsl.replace(start, edit.first, std::to_string(edit.second));
            else
                unit.module.spirv[start] = edit.second;
        }
        for (Override& constant : unit.overrides) {
            constant.module = code_.modules.size();
            code_.overrides.push_back(std::move(constant));
        }
        code_.modules.push_back(std::move(unit.module));
        code_.shadertoy |= unit.shadertoy;
    }

    std::vector<Unit> units_;
    std::vector<Origin> origins_;
    ShaderCode code_;
};

} // namespace

ShaderCode link(std::vector<Unit> units) {
    return Linker(std::move(units)).run();
}

} // namespace molt::gpu
