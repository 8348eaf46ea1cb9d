#include "api/schema.h"

#include "api/api.h"

#include <stdexcept>

namespace molt::api {
namespace {

using Kind = Type::Kind;

template <class T>
using Tag = std::type_identity<T>;

Type list_of(Type element) {
    return {.kind = Kind::List, .of = {std::move(element)}};
}

/// The visitor that writes the declarations down.
class Describer {
public:
    Schema schema;

    Describer() { schema.game = record<Settings>(true); }

    void module(std::string_view name, std::string_view doc) {
        scope_ = &schema.modules.emplace_back(name, doc);
        in_class_ = false;
    }
    template <class T>
    void methods_of() {
        scope_ = &schema.classes.emplace_back(Class<T>::name, Class<T>::doc);
        in_class_ = true;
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
    template <class F>
    void provided(Effect effect, std::string_view signature, std::string_view doc) {
        Function made = function<F>(effect, signature, doc);
        if (in_class_) made.parameters.erase(made.parameters.begin());
        scope_->functions.push_back(std::move(made));
    }
    template <class F>
    void callback(std::string_view signature, std::string_view doc) {
        schema.game.functions.push_back(function<F>(Effect::Acts, signature, doc));
    }
    template <class Body>
    void property(std::string_view name, std::string_view doc, Body) {
        scope_->fields.push_back({name, type<typename Signature<Body>::Result>(), doc});
    }
    void constant(std::string_view name, std::string_view doc, auto body) { property(name, doc, body); }

private:
    template <class F>
    Function function(Effect effect, std::string_view signature, std::string_view doc) {
        const Names names(signature);
        return {names.call, doc, effect,
                named(signature, names.parameters, types(Tag<typename Signature<F>::Parameters>(), true)),
                named(signature, names.results, types(Tag<typename Signature<F>::Result>(), false))};
    }

    static std::vector<Variable> named(std::string_view signature, std::span<const std::string_view> names,
                                       std::vector<Type> types) {
        if (names.size() != types.size())
            throw std::logic_error(fmt("the names in \"{}\" don't match its types", signature));
        std::vector<Variable> variables;
        variables.reserve(names.size());
        for (std::size_t i = 0; i < names.size(); ++i) variables.push_back({names[i], std::move(types[i])});
        return variables;
    }

    std::vector<Type> types(Tag<void>, bool) { return {}; }
    template <class T>
    std::vector<Type> types(Tag<T>, bool incoming) {
        return types(Tag<std::tuple<T>>(), incoming);
    }
    template <class... T>
    std::vector<Type> types(Tag<std::tuple<T...>>, bool incoming) {
        incoming_ = incoming;
        return {type<T>()...};
    }

    template <class T>
    Scope record(bool all_optional) {
        Scope scope{Record<T>::name, Record<T>::doc};
        Record<T>::fields(
            [&]<class Field, class Owner>(std::string_view name, Field Owner::*, std::string_view doc) {
                scope.fields.push_back({name, type<Field>(), doc});
                scope.fields.back().type.optional |= all_optional;
            });
        return scope;
    }

    /// Adds a definition to `known` unless it is there, and refers to it.
    template <class Definition>
    static Type define(std::vector<Definition>& known, Definition definition) {
        const std::string_view name = definition.name;
        if (std::ranges::find(known, name, &Definition::name) == known.end())
            known.push_back(std::move(definition));
        return {Kind::Named, name};
    }

    template <class T>
    Type type() {
        if constexpr (std::is_same_v<T, bool>)
            return {Kind::Boolean};
        else if constexpr (std::is_arithmetic_v<T>)
            return {std::is_integral_v<T> ? Kind::Integer : Kind::Number};
        else if constexpr (std::is_convertible_v<T, std::string_view>)
            return {Kind::String};
        else if constexpr (IsEnum<T>)
            return define(schema.enums,
                          {Enum<T>::name, Enum<T>::doc, {Enum<T>::values.begin(), Enum<T>::values.end()}});
        else if constexpr (IsRecord<T>)
            return define(schema.records, record<T>(incoming_));
        else
            return special(Tag<T>());
    }

    static Type special(Tag<Any>) { return {Kind::Any}; }
    static Type special(Tag<Callback>) { return {Kind::Function}; }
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
    template <class... T>
    Type special(Tag<std::variant<T...>>) {
        return {.kind = Kind::Union, .of = {type<T>()...}};
    }

    Scope* scope_ = nullptr;
    bool in_class_ = false;
    bool incoming_ = false; ///< Whether the type being described goes from the script to the engine.
};

} // namespace

Schema describe() {
    Describer describer;
    declare_all(describer);
    return std::move(describer.schema);
}

} // namespace molt::api
