#include "ruby/binder.h"

#include <map>

namespace molt::ruby {
namespace {

/// The module that a name like "Molt::Effect" is in, and the rest of the name.
std::pair<VALUE, std::string> locate(std::string_view name) {
    VALUE outer = rb_cObject;
    for (std::size_t end = 0; (end = name.find("::")) != std::string_view::npos;
         name.remove_prefix(end + 2)) {
        const std::string step(name.substr(0, end));
        const ID id = rb_intern(step.c_str());
        outer = rb_const_defined_at(outer, id) ? rb_const_get_at(outer, id)
                                               : rb_define_module_under(outer, step.c_str());
    }
    return {outer, std::string(name)};
}

/// The declared `initialize_copy` of each class that has one.
std::map<VALUE, VALUE (*)(int, const VALUE*, VALUE)> copiers;

/// Makes the checks of Ruby's own `initialize_copy` first: the same class, and not frozen.
VALUE checked_copy(VALUE self, VALUE original) {
    rb_obj_init_copy(self, original);
    VALUE owner = rb_obj_class(self);
    while (!copiers.contains(owner)) owner = rb_class_superclass(owner);
    if (self != original) copiers.at(owner)(1, &original, self);
    return self;
}

} // namespace

void wrong_count(const Arguments& arguments, std::initializer_list<std::pair<int, int>> counts) {
    std::string expected;
    for (const auto& [least, most] : counts) {
        expected += fmt("{}{}", expected.empty() ? "" : " or ", least - arguments.objects());
        if (most > least) expected += fmt("..{}", most - arguments.objects());
    }
    throw rgss::Failure(rgss::Failure::Kind::Argument,
                        fmt("wrong number of arguments (given {}, expected {})", arguments.count, expected));
}

void Binder::module(std::string_view name, std::string_view) {
    const auto [outer, own] = locate(name);
    scope_ = rb_define_module_under(outer, own.c_str());
    place_ = Place::Module;
}

VALUE Binder::define_class(std::string_view name, VALUE parent, rb_alloc_func_t allocator) {
    const auto [outer, own] = locate(name);
    const VALUE made = rb_define_class_under(outer, own.c_str(), parent);
    if (allocator)
        rb_define_alloc_func(made, allocator);
    else
        rb_undef_alloc_func(made);
    return made;
}

void Binder::add(std::string_view name, Function function) const {
    if (name == "initialize_copy") {
        copiers[scope_] = function;
        rb_define_method(scope_, "initialize_copy", checked_copy, 1);
        return;
    }
    const std::string own(name);
    switch (place_) {
    case Place::Module: rb_define_module_function(scope_, own.c_str(), function, -1); break;
    case Place::Methods: rb_define_method(scope_, own.c_str(), function, -1); break;
    case Place::Functions: rb_define_singleton_method(scope_, own.c_str(), function, -1); break;
    }
}

void Binder::add_constant(std::string_view name, VALUE value) const {
    rb_define_const(scope_, std::string(name).c_str(), value);
}

} // namespace molt::ruby
