#include "ruby/twins.h"

namespace molt::ruby {
namespace {

using rgss::Object;

struct Mark {
    void operator()(const Object* object) const {
        if (!object) return;
        if (object->twin.value != 0)
            rb_gc_mark(object->twin.value);
        else
            object->each_held(*this);
    }
};

} // namespace

rb_data_type_t twin_type(const char* name, const rb_data_type_t* parent, bool holds_others) noexcept {
    rb_data_type_t type{name};
    if (holds_others) type.function.dmark = [](void* data) { static_cast<Object*>(data)->each_held(Mark()); };
    type.function.dfree = [](void* data) { std::exchange(static_cast<Object*>(data)->twin, {}); };
    type.function.dcompact = [](void* data) {
        std::uintptr_t& value = static_cast<Object*>(data)->twin.value;
        value = rb_gc_location(value);
    };
    type.parent = parent;
    type.flags = RUBY_TYPED_FREE_IMMEDIATELY | (holds_others ? 0 : RUBY_TYPED_WB_PROTECTED);
    return type;
}

VALUE twin_of(const rgss::Ptr<Object>& object, VALUE ruby_class, const rb_data_type_t& type) {
    if (!object) return Qnil;
    if (object->twin.value != 0) return object->twin.value;
    if (ruby_class == 0) fail("this version of RGSS has no {}", std::string_view(type.wrap_struct_name));
    object->twin = {rb_data_typed_object_wrap(ruby_class, object.get(), &type), object};
    return object->twin.value;
}

void keep_parts_twins() {
    static const rb_data_type_t type{"parts", {.dmark = [](void* data) {
                                         static_cast<rgss::Runtime*>(data)->each_part(
                                             [](const rgss::Part& part) { part.each_held(Mark()); });
                                     }}};
    rb_gc_register_mark_object(rb_data_typed_object_wrap(0, current_runtime, &type));
}

} // namespace molt::ruby
