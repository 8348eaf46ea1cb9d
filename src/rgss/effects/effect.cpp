#include "rgss/effects/effect.h"

#include "core/suggest.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/effects/blend_states.h"
#include "rgss/effects/packing.h"
#include "rgss/effects/shaders.h"

namespace molt::rgss {
namespace {

using Parameter = Effect::Parameter;
using Kind = gpu::Binding::Kind;

const Parameter& named(const gpu::Program& program, const std::string& name) {
    const gpu::Parameters& parameters = program.parameters();
    if (const Parameter* found = parameters.find(name)) return *found;
    std::vector<std::string_view> names;
    for (const Parameter& each : parameters.all()) {
        if (each.name.empty()) continue;
        if (parameters.path(each) == name) return each;
        if (each.name != name) names.push_back(each.name);
    }
    const std::string_view close = nearest(name, names);
    fail("{} has no uniform \"{}\"{}; it has {}", program.name(), name,
         close.empty() ? "" : fmt(" (did you mean \"{}\"?)", close), parameters.listing());
}

std::vector<const Parameter*> find(const EffectShader& shader, const Effect::Key& key) {
    if (const auto* name = std::get_if<std::string>(&key)) return {&named(*shader.program, *name)};
    std::vector<const Parameter*> found;
    std::set<std::string> others;
    for (const Slot& slot : shader.slots) {
        if (slot.set != Slot::script_set) continue;
        if (slot.number == std::get<int>(key)) found.push_back(slot.parameter);
        others.insert(fmt("{} ({})", slot.number, slot.parameter->name));
    }
    if (!found.empty()) return found;
    std::string listing;
    for (const std::string& other : others) listing += fmt("{}{}", listing.empty() ? "" : ", ", other);
    fail("{} has nothing with layout(set = 2, binding = {}); its slots are: {}", shader.program->name(),
         std::get<int>(key), listing.empty() ? "none" : listing);
}

/// What is wrong with `value` for `parameter`, to follow "is given"; empty if nothing is.
std::string misfit(const Parameter& parameter, const Effect::Value& value) {
    // By the alternatives of a value.
    constexpr std::array kinds{Kind::Uniform, Kind::Uniform, Kind::Texture, Kind::Sampler};
    constexpr std::array nouns{"numbers", "numbers", "a bitmap", "a sampler"};
    if (parameter.binding->kind != kinds.at(value.index())) return nouns.at(value.index());
    const auto* numbers = std::get_if<Effect::Numbers>(&value);
    if (!numbers) return "";

    const gpu::DataType& type = *parameter.type;
    const std::size_t given = numbers->all.size(), wanted = number_count(type);
    const bool first_items = type.kind == gpu::DataType::Kind::Array && given < wanted &&
                             given % number_count(type.members[0].type) == 0;
    if (given != wanted && !first_items && !(numbers->color && wanted == 3))
        return fmt("{} number{} for its {}", given, given == 1 ? "" : "s", wanted);
    try {
        std::vector<std::byte> trial(type.size);
        pack_numbers(numbers->all, type, trial);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace

void Effect::start(const std::optional<std::string>& vertex, const std::string& fragment,
                   std::string_view blend_states) {
    const gpu::BlendState blend = read_blend_states(blend_states);
    shader_ = runtime_.part<EffectShaders>().load(vertex, fragment);
    blend_ = blend;
    settings_.clear();
}

void Effect::copy(const Effect& other) {
    (void)other.shader();
    shader_ = other.shader_;
    blend_ = other.blend_;
    settings_ = other.settings_;
}

const EffectShader& Effect::shader() const {
    if (!shader_) fail("this effect has no shader, since its initialize was never called");
    return *shader_;
}

void Effect::resolve(Setting& setting) const try {
    const gpu::Program& program = *shader().program;
    setting.edits = shader_->edits;
    setting.parameters = find(*shader_, setting.key);
    for (const Parameter*& parameter : setting.parameters) {
        // A sampler2D goes by its texture's name.
        const bool sampling = std::holds_alternative<gpu::SamplerState>(setting.value);
        if (const Parameter* half =
                sampling ? program.parameters().find(fmt("{}_sampler", parameter->name)) : nullptr)
            parameter = half;
        if (const std::string problem = misfit(*parameter, setting.value); !problem.empty())
            fail("in {}, \"{}\" is {}, and is given {}", program.name(),
                 program.parameters().path(*parameter),
                 parameter->parent < 0 ? describe(*parameter->binding)
                                       : "a uniform " + describe(*parameter->type),
                 problem);
    }
} catch (const Error& error) {
    if (!shader_ || shader_->edits == 0) throw;
    setting.parameters.clear();
    runtime_.warn_once(error.what());
}

void Effect::set(Key key, Value value) {
    Setting setting{std::move(key), std::move(value)};
    resolve(setting);
    std::erase_if(settings_, [&](const Setting& old) {
        return old.key == setting.key && old.value.index() == setting.value.index();
    });
    settings_.push_back(std::move(setting));
}

void Effect::unset(const std::string& name) {
    if (shader().edits == 0) (void)named(*shader_->program, name);
    std::erase_if(settings_, [key = Key(name)](const Setting& old) {
        return old.key == key && !std::holds_alternative<gpu::SamplerState>(old.value);
    });
}

void Effect::each_value(FunctionRef<void(const Parameter&, const Value&)> visit) {
    for (Setting& setting : settings_) {
        if (setting.edits != shader_->edits) resolve(setting);
        for (const Parameter* parameter : setting.parameters)
            if (parameter->slot >= 0) visit(*parameter, setting.value);
    }
}

void Effect::each_held(Visit visit) const {
    for (const Setting& setting : settings_)
        if (const auto* bitmap = std::get_if<Ptr<Bitmap>>(&setting.value)) visit(bitmap->get());
}

} // namespace molt::rgss
