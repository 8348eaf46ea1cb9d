#include "api/schema.h"

#include "api/api.h"

// The parts that it declares.
#include "api/animations.h"
#include "api/audio.h"
#include "api/cameras.h"
#include "api/collision.h"
#include "api/curves.h"
#include "api/debug.h"
#include "api/effects.h"
#include "api/files.h"
#include "api/game.h"
#include "api/gfx.h"
#include "api/gfx3d.h"
#include "api/gpu.h"
#include "api/images.h"
#include "api/input.h"
#include "api/math.h"
#include "api/molt.h"
#include "api/particles.h"
#include "api/physics.h"
#include "api/physics3d.h"
#include "api/save.h"
#include "api/term.h"
#include "api/testing.h"
#include "api/tile_maps.h"
#include "api/timers.h"
#include "api/tweens.h"
#include "api/window.h"
#include "api/world.h"
#include "core/kept.h"
#include "core/scoped.h"
#include "core/value.h"
#include "core/vector_type.h"

#include <map>
#include <set>
#include <stdexcept>

namespace molt::api {
namespace {

using Kind = Type::Kind;

template <class T>
using Tag = std::type_identity<T>;
template <class F>
using Result = std::remove_cvref_t<typename Signature<F>::Result>;

Type list_of(Type element) {
    return {.kind = Kind::List, .of = {std::move(element)}};
}

std::vector<Variable> named(std::string_view signature, std::span<const std::string_view> names,
                            std::vector<Type> types) {
    if (names.size() != types.size())
        throw std::logic_error(fmt("the names in \"{}\" don't match its types", signature));
    std::vector<Variable> variables;
    variables.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) variables.push_back({names[i], std::move(types[i])});
    return variables;
}

/// The definition called `name`, which is added if it isn't there.
template <class Definition>
Definition& entry(std::vector<Definition>& known, std::string_view name) {
    const auto found = std::ranges::find(known, name, &Definition::name);
    return found != known.end() ? *found : known.emplace_back(name);
}

/// The visitor that writes the declarations down. A declaration compiles to no more than lists of pointers
/// to functions that each describe one type, which keeps this file quick to build.
class Describer {
public:
    Schema schema;

    Describer() { schema.game = record<Settings>(true); }

    void module(std::string_view name, std::string_view doc = {}) { open(schema.modules, name, doc); }
    template <class T>
    void methods_of() {
        if constexpr (IsVector<T>)
            open(schema.classes, Vector<T>::type->name, Vector<T>::type->doc);
        else
            open(schema.classes, Class<T>::name, Class<T>::doc);
    }

    template <class Body>
    void reads(std::string_view signature, std::string_view doc, Body) {
        provided<Body>(Effect::Reads, signature, doc);
    }
    template <class Body>
    void declares(std::string_view signature, std::string_view doc, Body) {
        provided<Body>(Effect::Declares, signature, doc);
    }
    template <class Body>
    void acts(std::string_view signature, std::string_view doc, Body) {
        provided<Body>(Effect::Acts, signature, doc);
    }
    template <class Body>
    void waits(std::string_view signature, std::string_view doc, Body) {
        add(Effect::Acts, signature, doc, parameters<Body>, parameters<Body>.first(in_class_ ? 1 : 0));
    }
    template <class Start, class Body>
    void waits(std::string_view signature, std::string_view doc, Start, Body) {
        add(Effect::Acts, signature, doc, parameters<Start>, {});
    }
    template <class F>
    void provided(Effect effect, std::string_view signature, std::string_view doc) {
        add(effect, signature, doc, parameters<F>, results<F>);
    }
    template <class F>
    void callback(std::string_view signature, std::string_view doc) {
        scope_ = &schema.game;
        in_class_ = false;
        provided<F>(Effect::Acts, signature, doc);
    }
    template <class Getter, class... Setter>
    void property(std::string_view name, std::string_view doc, Getter, Setter...) {
        add_field(name, doc, results<Getter>, parameters<Setter>...);
    }
    template <Operator which, class... Bodies>
    void operation(std::string_view, Bodies...) {
        (add_operation(which, parameters<Bodies>, results<Bodies>), ...);
    }
    void constant(std::string_view name, std::string_view doc, auto body) { property(name, doc, body); }

private:
    template <class T>
    Type type() {
        if constexpr (std::is_same_v<T, bool>)
            return {Kind::Boolean};
        else if constexpr (std::is_arithmetic_v<T>)
            return {std::is_integral_v<T> ? Kind::Integer : Kind::Number};
        else if constexpr (std::is_convertible_v<T, std::string_view>)
            return {Kind::String};
        else if constexpr (IsEnum<T>)
            return define(
                schema.enums,
                {own_name<T>(Enum<T>::name), Enum<T>::doc, {Enum<T>::values.begin(), Enum<T>::values.end()}});
        else if constexpr (IsRecord<T>)
            return record_type<T>();
        else if constexpr (IsVector<T>)
            return vector_type(Vector<T>::type->name);
        else
            return special(Tag<T>());
    }

    using Describe = Type (Describer::*)();
    using Types = std::span<const Describe>;

    template <class T>
    struct Listed : Listed<std::tuple<T>> {};
    template <class... T>
    struct Listed<std::tuple<T...>> {
        static constexpr std::array<Describe, sizeof...(T)> types{&Describer::type<T>...};
    };
    template <class T>
        requires std::is_void_v<T>
    struct Listed<T> : Listed<std::tuple<>> {};

    template <class F>
    static constexpr Types parameters = Listed<typename Signature<F>::Parameters>::types;
    template <class F>
    static constexpr Types results = Listed<Result<F>>::types;

    void open(std::vector<Scope>& scopes, std::string_view name, std::string_view doc) {
        scope_ = &entry(scopes, name);
        if (!doc.empty()) scope_->doc = doc;
        in_class_ = &scopes == &schema.classes;
    }

    std::vector<Type> described(Types types, bool incoming) {
        incoming_ = incoming;
        std::vector<Type> all;
        for (const Describe describe : types) all.push_back((this->*describe)());
        return all;
    }

    void add(Effect effect, std::string_view signature, std::string_view doc, Types in, Types out) {
        const Names names(signature);
        Function made{names.call, doc, effect, named(signature, names.parameters, described(in, true)),
                      named(signature, names.results, described(out, false))};
        if (in_class_) made.parameters.erase(made.parameters.begin());
        scope_->functions.push_back(std::move(made));
    }

    void add_field(std::string_view name, std::string_view doc, Types getter, Types setter = {}) {
        scope_->fields.push_back({name, described(getter, false).at(0), doc});
        if (!setter.empty()) scope_->fields.back().assigned = described(setter, true).at(1);
    }

    void add_operation(Operator which, Types operands, Types result) {
        scope_->operations.push_back({which, described(operands, false), described(result, false).at(0)});
    }

    void add_member(Scope& record, std::string_view name, std::string_view doc, Describe describe,
                    bool optional) {
        record.fields.push_back({name, (this->*describe)(), doc});
        record.fields.back().type.optional |= optional;
    }

    template <class T>
    Scope record(bool all_optional) {
        Scope scope{Record<T>::name, Record<T>::doc};
        Record<T>::fields(
            [&]<class Field, class Owner>(std::string_view name, Field Owner::*, std::string_view doc) {
                add_member(scope, name, doc, &Describer::type<Field>, all_optional);
            });
        return scope;
    }

    /// Of two types with one name, the reference would have only one.
    template <class T>
    std::string_view own_name(std::string_view name) {
        if (owners_.try_emplace(name, &class_tag<T>).first->second != &class_tag<T>)
            throw std::logic_error(fmt("two types of the API are called {}", name));
        return name;
    }

    /// Records a definition, and refers to it.
    template <class Definition>
    static Type define(std::vector<Definition>& known, Definition definition) {
        const std::string_view name = definition.name;
        entry(known, name) = std::move(definition);
        return {Kind::Named, name};
    }

    template <class T>
    Type record_type() {
        // A record may contain its own kind. One that goes both ways has the optional fields of options.
        if (!described_records_.emplace(own_name<T>(Record<T>::name), incoming_).second ||
            (!incoming_ && described_records_.contains({Record<T>::name, true})))
            return {Kind::Named, Record<T>::name};
        return define(schema.records, record<T>(incoming_));
    }

    [[nodiscard]] Type vector_type(std::string_view name) const {
        const Type own{Kind::Named, name};
        return incoming_ ? union_of({own, list_of({Kind::Number})}) : own;
    }

    static Type special(Tag<Value>) { return {.kind = Kind::Any, .optional = true}; }
    static Type special(Tag<Any>) { return {Kind::Any}; }
    static Type special(Tag<Callback>) { return {Kind::Function}; }
    static Type special(Tag<Number>) { return {Kind::Number}; }
    static Type special(Tag<std::shared_ptr<Kept>>) { return {Kind::Any}; }
    static Type special(Tag<AnyComponent>) { return {Kind::Generic, "T"}; }
    static Type special(Tag<ComponentKind>) { return union_of({{Kind::Function, "T"}, {Kind::String}}); }
    Type special(Tag<PlainColor>) { return type<Color>(); }
    template <class T>
    Type special(Tag<ReadOnly<T>>) {
        return type<T>();
    }
    template <class... T>
    Type special(Tag<std::function<void(T...)>>) {
        const Scoped as_before(incoming_, incoming_);
        return {.kind = Kind::Function, .of = described(Listed<std::tuple<T...>>::types, false)};
    }
    Type special(Tag<Text>) { return type<std::variant<std::string_view, double>>(); }
    Type special(Tag<Color>) {
        return define(
            schema.aliases,
            {"Color", type<std::variant<int, std::string_view, List<float>>>(),
             R"(sRGB with straight alpha: 0xRRGGBB, "#rrggbb", "#rrggbbaa", or {r, g, b, a} from 0 to 1.)"});
    }
    Type special(Tag<Points>) {
        return define(schema.aliases,
                      {"Points", list_of({Kind::Number}), "A flat list: x1, y1, x2, y2 and so on."});
    }
    template <class T>
    Type special(Tag<Handle<T>>) {
        return {Kind::Named, Class<T>::name};
    }
    template <class T>
    Type special(Tag<Ref<T>>) {
        return type<Handle<T>>();
    }
    template <class T>
    Type special(Tag<std::optional<T>>) {
        Type inner = type<T>();
        inner.optional = true;
        return inner;
    }
    template <class T, class Allocator>
    Type special(Tag<std::vector<T, Allocator>>) {
        return list_of(type<T>());
    }
    template <class T>
    Type special(Tag<ByName<T>>) {
        return {.kind = Kind::ByName, .of = {type<T>()}};
    }
    template <class... T>
    Type special(Tag<std::variant<T...>>) {
        return union_of(described(Listed<std::tuple<T...>>::types, incoming_));
    }

    std::map<std::string_view, const void*> owners_;
    std::set<std::pair<std::string_view, bool>> described_records_; ///< With `incoming_`.
    Scope* scope_ = nullptr;
    bool in_class_ = false;
    bool incoming_ = false; ///< Whether the type being described goes from the script to the engine.
};

} // namespace

Type union_of(const std::vector<Type>& choices) {
    Type all{Kind::Union};
    for (Type choice : choices) {
        all.optional |= std::exchange(choice.optional, false);
        for (const Type& each : choice.kind == Kind::Union ? choice.of : std::vector{choice})
            if (std::ranges::find(all.of, each) == all.of.end()) all.of.push_back(each);
    }
    return all;
}

Schema describe() {
    Describer describer;
    declare_all(describer);
    declare_callbacks(describer);
    return std::move(describer.schema);
}

} // namespace molt::api
