#include "gpu/shaders/slang/names.h"

#include "core/error.h"
#include "gpu/shaders/strings.h"
#include "media/json.h"

#include <map>
#include <utility>

namespace molt::gpu::slang {
namespace {

/// slangc makes each name unique with a number: "tint_0".
void drop_number(std::string& name, const std::set<std::string>& words) {
    const std::size_t last = name.find_last_not_of("0123456789");
    if (last == std::string::npos || last + 1 == name.size() || name[last] != '_') return;
    name.resize(last);
    if (!words.contains(name) && words.contains(name + '_')) name += '_';
}

/// slangc wraps a matrix, as an array of its columns, in "_MatrixStorage_float3x4_ColMajorstd140_0". It wraps
/// an array in "_Array_std140_float3_0" or "_Array_std140_vectorx3Cfloatx2C2x3E3_0", and widens its elements
/// to vec4.
void restore_type(DataType& type, const std::set<std::string>& words, const Unit& unit,
                  std::string_view owner) {
    for (Member& member : type.members) {
        drop_number(member.name, words);
        restore_type(member.type, words, unit, member.name.empty() ? owner : member.name);
    }
    const bool matrix = type.name.starts_with("_MatrixStorage_");
    if (!matrix && !type.name.starts_with("_Array_std")) return;
    if (type.members.size() != 1 || type.members[0].type.kind != DataType::Kind::Array) return;
    const std::string wrapper = type.name;
    type = DataType(type.members[0].type);
    DataType& element = type.members[0].type;
    if (matrix) {
        if (!contains(wrapper, "ColMajor"))
            fail("{}: '{}': matrices are given by columns, so remove row_major", unit.name, owner);
        const auto rows = static_cast<std::uint32_t>(wrapper.at(wrapper.find('x', 15) - 1) - '0');
        type = {.size = type.size,
                .scalar = element.scalar,
                .rows = rows,
                .columns = type.count,
                .stride = type.stride};
    } else if (element.kind == DataType::Kind::Numbers && element.columns == 1) {
        const std::uint32_t bytes = element.size / element.rows;
        element.rows = std::max(leading_number(after(wrapper, "x2C")), 1);
        element.size = bytes * element.rows;
    }
}

/// "material_diffuse" is "material.diffuse" if the user wrote those words and not that one.
std::string dotted(const std::string& name, const std::set<std::string>& words) {
    if (words.contains(name)) return name;
    for (std::size_t at = name.rfind('_'); at != std::string::npos && at > 0; at = name.rfind('_', at - 1))
        if (words.contains(name.substr(0, at)))
            return name.substr(0, at) + '.' + dotted(name.substr(at + 1), words);
    return name;
}

void restore_bindings(Unit& unit, const std::set<std::string>& words) {
    std::set<std::string> names;
    for (Binding& binding : unit.bindings) {
        drop_number(binding.name, words);
        names.insert(binding.name);
    }
    for (Binding& binding : unit.bindings) {
        restore_type(binding.type, words, unit, binding.name);
        if (words.contains(binding.name)) continue;
        if (binding.name == "globalParams" || binding.name == "entryPointParams") binding.name.clear();
        // A `Sampler2D x` has become "x_texture" and "x_sampler".
        const std::string stem = binding.name.substr(0, binding.name.rfind('_'));
        const bool paired = names.contains(stem + "_texture") && names.contains(stem + "_sampler");
        const bool sampler = binding.kind == Binding::Kind::Sampler;
        binding.name =
            paired ? dotted(stem, words) + (sampler ? "_sampler" : "") : dotted(binding.name, words);
        if (contains(binding.name, ".")) binding.alias = binding.name.substr(binding.name.rfind('.') + 1);
    }
}

/// Loose uniforms that the entry point never reads needn't be bound. Every member's name is unique in the
/// module.
void mark_unread(Unit& unit) {
    for (Binding& binding : unit.bindings)
        if (binding.kind == Binding::Kind::Uniform && binding.name.starts_with("globalParams_"))
            for (Member& member : binding.type.members)
                member.optional = !contains(unit.module.wgsl, binding.name + '.' + member.name);
}

/// Reads slangc's reflection, in which a parameter, a result or a field is an object with a "binding".
class SemanticReader final : public JsonReader {
public:
    std::vector<std::vector<Semantic>> entry_points;

    void null() override {}
    void boolean(bool /*value*/) override {}
    void number(double /*value*/) override {}
    void integer(std::int64_t value) override { string(std::to_string(value)); }
    void string(std::string_view value) override {
        if (!open_.empty()) open_.back().values[key_] = value;
    }
    void key(std::string_view name) override { key_ = name; }
    void begin_array() override { begin_object(); }
    void begin_object() override {
        open_.push_back({std::exchange(key_, "")});
        if (open_.size() == entry_depth && in_entry_point()) entry_points.emplace_back();
    }

    void end() override {
        Object object = std::move(open_.back());
        open_.pop_back();
        key_.clear();
        if (!in_entry_point()) return;
        if (object.key == "binding" || object.key == "type")
            open_.back().values[object.key] = object.values["kind"];
        const std::string& stage = open_[entry_depth - 1].values["stage"];
        const bool passed = (stage == "vertex" && object.values["binding"] == "varyingOutput") ||
                            (stage == "fragment" && object.values["binding"] == "varyingInput");
        if (!passed || object.values["type"] == "struct") return;
        std::string semantic = object.values["semanticName"];
        if (!semantic.empty()) semantic += std::to_string(leading_number(object.values["semanticIndex"]));
        entry_points.back().push_back({object.values["name"], std::move(semantic)});
    }

private:
    struct Object {
        std::string key;
        std::map<std::string, std::string> values; ///< For its "binding" and "type", their kind.
    };

    static constexpr std::size_t entry_depth = 3;

    [[nodiscard]] bool in_entry_point() const {
        return open_.size() >= entry_depth && open_[1].key == "entryPoints";
    }

    std::vector<Object> open_;
    std::string key_;
};

} // namespace

std::vector<std::vector<Semantic>> read_semantics(std::string_view reflection) {
    SemanticReader reader;
    if (!reflection.empty()) read_json(reflection, "slangc's reflection", reader);
    return std::move(reader.entry_points);
}

bool stands_for(std::string_view name, const std::string& variable) {
    std::string plain(name);
    drop_number(plain, {variable});
    return plain == variable;
}

void restore_declarations(Unit& unit, const std::set<std::string>& words) {
    mark_unread(unit);
    restore_bindings(unit, words);
    for (Override& constant : unit.overrides) drop_number(constant.name, words);
    for (EntryPoint& entry : unit.entry_points) {
        if (!words.contains(entry.name)) drop_number(entry.name, words);
        for (Varying& input : entry.inputs) drop_number(input.name, words);
        for (Varying& output : entry.outputs) drop_number(output.name, words);
    }
}

} // namespace molt::gpu::slang
