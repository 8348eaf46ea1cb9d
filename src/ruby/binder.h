#pragma once

#include "ruby/thunks.h"

namespace molt::ruby {

/// The visitor that turns declarations into Ruby's classes and methods. Each file of bind/ compiles one
/// header of rgss/api/ for it, so that an edit to that header rebuilds little else.
class Binder {
public:
    [[nodiscard]] static int version() { return current_runtime->version(); }

    void module(std::string_view name, std::string_view doc = {});

    template <class T>
    void methods_of() {
        open<T>();
        place_ = Place::Methods;
    }
    template <class T>
    void functions_of() {
        open<T>();
        place_ = Place::Functions;
    }

    template <class... Bodies>
    void reads(std::string_view signature, std::string_view, Bodies...) {
        add<Bodies...>(signature.substr(0, signature.find('(')));
    }
    template <class... Bodies>
    void acts(std::string_view signature, std::string_view doc, Bodies... bodies) {
        reads(signature, doc, bodies...);
    }
    template <class Getter, class... Setter>
    void property(std::string_view name, std::string_view, Getter, Setter...) {
        add<Getter>(name);
        (add(std::string(name) + "=", setter_thunk(Setter())), ...);
    }
    void constant(std::string_view name, std::string_view, auto body) {
        add_constant(
            name, Convert<std::remove_cvref_t<decltype(body(*current_runtime))>>::to(body(*current_runtime)));
    }

private:
    using Function = VALUE (*)(int, const VALUE*, VALUE);
    enum class Place { Module, Methods, Functions };

    template <class T>
    void open() {
        if (Twins<T>::ruby_class == 0) {
            VALUE parent = rb_cObject;
            if constexpr (HasParent<T>) {
                open<typename rgss::Class<T>::Parent>();
                parent = scope_;
            }
            rb_alloc_func_t allocator = nullptr;
            if constexpr (std::is_constructible_v<T, rgss::Runtime&> || std::is_default_constructible_v<T>)
                allocator = allocate<T>;
            Twins<T>::ruby_class = define_class(rgss::Class<T>::name, parent, allocator);
        }
        scope_ = Twins<T>::ruby_class;
    }

    template <class... Bodies>
    void add(std::string_view name) {
        add(name, place_ == Place::Methods ? method_thunk<Bodies...> : function_thunk<Bodies...>);
    }
    /// One with no result of its own gives back its argument, as Ruby's setters do.
    template <class Setter>
    Function setter_thunk(Setter) const {
        if constexpr (!std::is_void_v<typename api::Signature<Setter>::Result>) {
            return place_ == Place::Methods ? method_thunk<Setter> : function_thunk<Setter>;
        } else {
            return place_ == Place::Methods ? echo<method_thunk<Setter>> : echo<function_thunk<Setter>>;
        }
    }
    template <Function function>
    static VALUE echo(int count, const VALUE* given, VALUE self) {
        function(count, given, self);
        return count > 0 ? given[0] : Qnil;
    }
    void add(std::string_view name, Function function) const;
    void add_constant(std::string_view name, VALUE value) const;
    static VALUE define_class(std::string_view name, VALUE parent, rb_alloc_func_t allocator);

    VALUE scope_ = Qnil;
    Place place_ = Place::Module;
};

} // namespace molt::ruby
