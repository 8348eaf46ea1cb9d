#include "ruby/old/diversion.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace molt::ruby {
namespace {

/// Where a diverted method's two forms are kept: as private methods, with names that no script would use.
struct Forms {
    ID modern = 0, old = 0;
};

// As CRuby has one VM to a process.
std::unordered_map<ID, Forms> forms;
std::vector<std::string> library_prefixes;

/// By the name that the running method was defined under, whatever a game has aliased it to.
Forms current_forms() {
    return forms[rb_frame_this_func()];
}

VALUE call(VALUE self, ID name, Values arguments, rb_block_call_func_t block = nullptr, VALUE data = Qnil) {
    const int count = static_cast<int>(arguments.size());
    const int keywords = count > 0 && RB_TYPE_P(arguments.back(), T_HASH) ? rb_keyword_given_p() : 0;
    if (!rb_block_given_p()) return rb_funcallv_kw(self, name, count, arguments.data(), keywords);
    return rb_block_call_kw(self, name, count, arguments.data(), block, data, keywords);
}

VALUE old_for_games(int count, const VALUE* arguments, VALUE self) {
    return call(self, called_by_game() ? current_forms().old : current_forms().modern,
                Values(arguments, count));
}

using Function = VALUE (*)(int, const VALUE*, VALUE);

VALUE modern_form(int count, const VALUE* arguments, VALUE self) {
    return call_modern(self, Values(arguments, count));
}

/// Calls `run`. If that raises one of the two `failures`, returns Qundef and leaves it in `error`.
VALUE attempt(Function run, VALUE self, Values arguments, std::array<VALUE, 2> failures, VALUE& error) {
    struct Attempt {
        Function run;
        VALUE self;
        Values arguments;
        VALUE* error;
    } state{run, self, arguments, &error};
    // NOLINTBEGIN(performance-no-int-to-ptr): Ruby hands a callback its data as a VALUE.
    VALUE (*const body)(VALUE) = [](VALUE data) {
        const auto& given = *reinterpret_cast<const Attempt*>(data);
        return given.run(static_cast<int>(given.arguments.size()), given.arguments.data(), given.self);
    };
    VALUE (*const rescue)(VALUE, VALUE) = [](VALUE data, VALUE raised) -> VALUE {
        *reinterpret_cast<const Attempt*>(data)->error = raised;
        return Qundef;
    };
    // NOLINTEND(performance-no-int-to-ptr)
    const auto data = reinterpret_cast<VALUE>(&state);
    return rb_rescue2(body, data, rescue, data, failures[0], failures[1], VALUE{0});
}

/// For a method that has only become stricter.
template <Function run>
VALUE old_if_refused(int count, const VALUE* given, VALUE self) {
    const Values arguments(given, count);
    VALUE error = Qnil;
    const VALUE result = attempt(run, self, arguments, {rb_eArgError, rb_eTypeError}, error);
    if (result != Qundef) return result;
    if (!called_by_game()) rb_exc_raise(error);
    return call(self, current_forms().old, arguments);
}

/// `pack` and `unpack`, whose native sizes were those of 32-bit Windows.
template <Function run>
VALUE old_if_native_sizes(int count, const VALUE* given, VALUE self) {
    const bool native =
        count == 1 && RB_TYPE_P(given[0], T_STRING) &&
        std::string_view(RSTRING_PTR(given[0]), static_cast<std::size_t>(RSTRING_LEN(given[0])))
                .find_first_of("!_") != std::string_view::npos;
    return native ? old_for_games(count, given, self) : old_if_refused<run>(count, given, self);
}

VALUE ignore_arguments(int, const VALUE*, VALUE) {
    return Qnil;
}

/// `eval` and its kin. A C function has no binding of its own, so today's method finds the caller's. But
/// `class_eval` and `instance_eval` look only one frame up for the enclosing modules, so `run` must add none.
template <Function run>
VALUE evaluate(int count, const VALUE* given, VALUE self) {
    std::array<VALUE, 4> copy{};
    if (count < 1 || count > std::ssize(copy) || !RB_TYPE_P(given[0], T_STRING) || !called_by_game())
        return run(count, given, self);
    std::copy_n(given, count, copy.begin());
    const Values arguments(copy.data(), count);
    if (RTEST(rb_obj_is_proc(copy[1]))) copy[1] = rb_funcall(copy[1], rb_intern("binding"), 0);

    VALUE error = Qnil;
    if (const VALUE result = attempt(run, self, arguments, {rb_eSyntaxError}, error); result != Qundef)
        return result;

    const VALUE scope = RTEST(rb_obj_is_kind_of(copy[1], rb_cBinding)) ? copy[1] : rb_binding_new();
    copy[0] = call_old_ruby("repair_eval", {given[0], scope});
    // If the error came from something that the code went on to load, it must not run a second time.
    if (NIL_P(copy[0])) rb_exc_raise(error);
    return run(count, copy.data(), self);
}

/// `lambda` once took a proc too, and gave it back.
VALUE make_lambda(int count, const VALUE*, VALUE) {
    rb_check_arity(count, 0, 0);
    const VALUE made = rb_block_lambda();
    return called_by_game() ? call_old_ruby("loosen", {made}) : made;
}

/// Walks a copy of a hash's pairs, so that the block may add keys. It skips those that the block has deleted.
template <VALUE (*pick)(VALUE key, VALUE value)>
VALUE walk_hash(int count, const VALUE* arguments, VALUE self) {
    if (count > 0 || !rb_block_given_p()) return call_modern(self, Values(arguments, count));
    const VALUE pairs = rb_ary_new_capa(static_cast<long>(RHASH_SIZE(self)) * 2);
    int (*const collect)(VALUE, VALUE, VALUE) = [](VALUE key, VALUE value, VALUE into) -> int {
        rb_ary_push(rb_ary_push(into, key), value);
        return ST_CONTINUE;
    };
    rb_hash_foreach(self, collect, pairs);
    for (long i = 0; i < RARRAY_LEN(pairs); i += 2) {
        const VALUE key = rb_ary_entry(pairs, i);
        // A key that has been changed in place can't be looked up, but is still there.
        const bool same_size = static_cast<long>(RHASH_SIZE(self)) * 2 == RARRAY_LEN(pairs);
        const bool may_be_lost = same_size && !RB_SPECIAL_CONST_P(key) && !RB_TYPE_P(key, T_STRING);
        const VALUE value = rb_hash_lookup2(self, key, may_be_lost ? rb_ary_entry(pairs, i + 1) : Qundef);
        if (value != Qundef) rb_yield(pick(key, value));
    }
    return self;
}

VALUE pick_key(VALUE key, VALUE) {
    return key;
}

VALUE pick_value(VALUE, VALUE value) {
    return value;
}

VALUE pick_pair(VALUE key, VALUE value) {
    return rb_assoc_new(key, value);
}

constexpr auto functions = std::to_array<std::pair<std::string_view, Function>>({
    {"old_for_games", old_for_games},
    {"old_if_refused", old_if_refused<modern_form>},
    {"packing", old_if_native_sizes<modern_form>},
    {"packing_text", old_if_native_sizes<give_text>},
    {"ignore_arguments", ignore_arguments},
    {"evaluate", evaluate<modern_form>},
    {"evaluate_in_object", evaluate<rb_obj_instance_eval>},
    {"evaluate_in_module", evaluate<rb_mod_module_eval>},
    {"make_lambda", make_lambda},
    {"walk_keys", walk_hash<pick_key>},
    {"walk_values", walk_hash<pick_value>},
    {"walk_pairs", walk_hash<pick_pair>},
    {"give_text", give_text},
    {"take_stray_bytes", take_stray_bytes},
    {"byte_count", byte_count},
    {"read_bytes", read_bytes},
    {"write_bytes", write_bytes},
    {"append_bytes", append_bytes},
    {"find_bytes", find_bytes},
    {"equal_to_byte", equal_to_byte},
});

/// `divert(owner, name, function, modern_name, old_name)`
VALUE divert(VALUE, VALUE owner, VALUE name, VALUE function, VALUE modern, VALUE old) {
    const std::string_view wanted = rb_id2name(rb_to_id(function));
    for (const auto& [known, body] : functions) {
        if (known != wanted) continue;
        if (!RB_TYPE_P(owner, T_MODULE)) Check_Type(owner, T_CLASS);
        const ID id = rb_to_id(name);
        forms[id] = {.modern = rb_to_id(modern), .old = rb_to_id(old)};
        rb_define_method_id(owner, id, body, -1);
        return Qnil;
    }
    rb_raise(rb_eArgError, "there is no diversion called %" PRIsVALUE, function);
}

/// `mark_library(prefix)`: code from a path that starts so is not a game's.
VALUE mark_library(VALUE, VALUE prefix) {
    const char* text = StringValueCStr(prefix);
    library_prefixes.emplace_back(text);
    return Qnil;
}

} // namespace

bool called_by_game() {
    if (rb_frame_callee() != rb_frame_this_func()) return true; // only a game makes aliases of these
    const char* file = rb_sourcefile();
    return file &&
           std::ranges::none_of(library_prefixes, [path = std::string_view(file)](const auto& prefix) {
               return path.starts_with(prefix);
           });
}

VALUE call_modern(VALUE self, Values arguments, rb_block_call_func_t block, VALUE data) {
    return call(self, current_forms().modern, arguments, block, data);
}

VALUE call_old_ruby(const char* name, std::initializer_list<VALUE> arguments) {
    return rb_funcallv(rb_path2class("Molt::Native::OldRuby"), rb_intern(name),
                       static_cast<int>(arguments.size()), arguments.begin());
}

void define_diversions() {
    const VALUE native = rb_path2class("Molt::Native");
    rb_define_module_function(native, "divert", divert, 5);
    rb_define_module_function(native, "mark_library", mark_library, 1);
}

} // namespace molt::ruby
