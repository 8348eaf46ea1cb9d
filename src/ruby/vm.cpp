#include "ruby/vm.h"

#include "rgss/api/api.h"
#include "ruby/binder.h"
#include "ruby/interruptions.h"
#include "ruby/old/diversion.h"
#include "runtime/script_error.h"

#include <array>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

namespace molt::embedded {
/// A file of lib/, or nothing.
std::string_view ruby_library(std::string_view path);
} // namespace molt::embedded

namespace molt::ruby {
namespace {

/// `Graphics.update` may be called in a fiber or a thread, and a driver compiles its shaders on that stack.
constexpr std::size_t stack_bytes = 8 << 20;

/// AddressSanitizer must know which stack an exception unwinds, to clear its guards from that.
void tell_sanitizer_of_fibers() {
#ifdef __SANITIZE_ADDRESS__
    const rb_event_hook_func_t switched = [](rb_event_flag_t, VALUE, VALUE, ID, VALUE) {
        VALUE* deepest = nullptr;
        const std::size_t used = ruby_stack_length(&deepest);
        __sanitizer_start_switch_fiber(nullptr, deepest + used - stack_bytes / sizeof(VALUE), stack_bytes);
        __sanitizer_finish_switch_fiber(nullptr, nullptr, nullptr);
    };
    rb_add_event_hook(switched, RUBY_EVENT_FIBER_SWITCH, Qnil);
#endif
}

void start_vm() {
    for (const char* name : {"RUBY_FIBER_MACHINE_STACK_SIZE", "RUBY_THREAD_MACHINE_STACK_SIZE"})
        setenv(name, std::to_string(stack_bytes).c_str(), 0);
    ruby_init();
    static std::array<std::string, 6> words{"molt-rgss", "--disable=gems,rubyopt", "--yjit", "-EUTF-8", "-W0",
                                            "-e;"};
    static std::array<char*, words.size() + 1> pointers{};
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    if (int status = 0; !ruby_executable_node(ruby_options(words.size(), pointers.data()), &status))
        fail("Ruby could not start");
    tell_sanitizer_of_fibers();
}

/// `Molt::Native.library(name)` runs lib/<name>.rb at the top level.
VALUE load_library(VALUE, VALUE name) {
    const VALUE path = rb_sprintf("%" PRIsVALUE ".rb", name);
    const std::string_view source =
        embedded::ruby_library({RSTRING_PTR(path), static_cast<std::size_t>(RSTRING_LEN(path))});
    if (source.empty()) rb_raise(rb_eLoadError, "Molt has no %" PRIsVALUE, path);
    const VALUE code = rb_funcall(rb_path2class("RubyVM::InstructionSequence"), rb_intern("compile"), 2,
                                  Convert<std::string>::to(source), rb_sprintf("<molt>/%" PRIsVALUE, path));
    return rb_funcall(code, rb_intern("eval"), 0);
}

/// To RGSS, $DEBUG means a test play. Ruby's own would also have it print every exception.
void detach_debug_flag() {
    static VALUE flag = Qfalse;
    rb_define_variable("$DEBUG", &flag);
}

/// Lets `at_exit` blocks run even when the scripts are abandoned.
void wind_up_on_last_word(rgss::Runtime& runtime) {
    runtime.on_end = [outer = std::move(runtime.on_end)](bool last_word) {
        if (last_word)
            protect(
                [] { return rb_funcall(rb_path2class("Molt::Native::Ending"), rb_intern("wind_up"), 0); });
        outer(last_word);
    };
}

/// lib/boot.rb gives an exit code, or an error's message, excerpt and backtrace.
int boot() {
    Binder binder;
    rb_ext_ractor_safe(false); // the engine has no locks, and Ractors run side by side
    rgss::declare_all(binder);
    rb_ext_ractor_safe(true);
    keep_parts_twins();
    define_diversions();
    detach_debug_flag();
    wind_up_on_last_word(*current_runtime);
    const Interruptions interruptions;
    rb_define_module_function(rb_path2class("Molt::Native"), "library", load_library, 1);
    const VALUE outcome = protect([] { return load_library(Qnil, rb_str_new_cstr("boot")); });
    if (Convert<int>::is(outcome)) return Convert<int>::from(outcome);
    const std::vector<std::string> report = Convert<std::vector<std::string>>::from(outcome);
    ScriptError error(report.at(0));
    error.excerpt = report.at(1);
    error.traceback = report.at(2);
    throw ScriptError(error);
}

/// For one that lib/report.rb has missed, as when a game has redefined what that needs.
std::string describe_last_error() try {
    const VALUE error = rb_errinfo();
    rb_set_errinfo(Qnil);
    return to_string(protect([&] { return rb_funcall(error, rb_intern("full_message"), 0); }),
                     StringUse::Utf8);
} catch (const Jump&) {
    rb_set_errinfo(Qnil);
    return "the game failed with an error that can't be put into words";
}

} // namespace

int run_scripts(rgss::Runtime& runtime) {
    RUBY_INIT_STACK
    current_runtime = &runtime;
    start_vm();
    // Games find their folder and their ini from $0.
    ruby_script((runtime.launch().folder / runtime.launch().ini).replace_extension("exe").c_str());
    // Cleaning up frees every twin, which must go before the runtime does.
    struct Cleanup {
        ~Cleanup() { ruby_cleanup(0); }
    } const cleanup;
    try {
        return boot();
    } catch (const Jump&) {
        fail("{}", describe_last_error());
    }
}

} // namespace molt::ruby
