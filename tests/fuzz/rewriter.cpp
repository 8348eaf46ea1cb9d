// The rewriter of old Ruby is written in Ruby. It runs in a VM here, and Ruby's own counts of its lines and
// branches guide libFuzzer.

#include "targets.h"

#include <ruby.h>

#include <algorithm>
#include <csignal>
#include <string>

namespace molt::fuzz {
namespace {

/// Gives what `call` does. An exception is a finding.
VALUE checked(VALUE (*call)(VALUE), VALUE argument) {
    int failed = 0;
    const VALUE result = rb_protect(call, argument, &failed);
    if (failed == 0) return result;
    VALUE report = rb_funcall(rb_errinfo(), rb_intern("full_message"), 0);
    require(false, std::string("the rewriter raises nothing, but: ") + rb_string_value_ptr(&report));
    return Qnil;
}

bool start_vm() {
    // Ruby would take these from libFuzzer, which then couldn't keep the input of a crash.
    constexpr std::array signals{SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGALRM, SIGINT, SIGTERM};
    std::array<struct sigaction, signals.size()> handlers{};
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], nullptr, &handlers[i]);
    ruby_init_stack(__builtin_frame_address(0));
    ruby_init();
    static std::array<std::string, 5> words{"fuzz", "--disable=gems,rubyopt", "-EUTF-8", "-W0", "-e;"};
    static std::array<char*, words.size() + 1> pointers{};
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    ruby_options(words.size(), pointers.data());
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &handlers[i], nullptr);
    checked([](VALUE) { return rb_require(MOLT_FUZZ_FOLDER "/rewriter.rb"); }, Qnil);
    return true;
}

} // namespace

void rewriter(std::string_view bytes) {
    [[maybe_unused]] static const bool started = start_vm();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the length
    const VALUE script = rb_utf8_str_new(bytes.data(), std::ssize(bytes));
    const VALUE counts = checked(
        [](VALUE source) { return rb_funcall(rb_path2class("Fuzz"), rb_intern("rewrite"), 1, source); },
        script);
    std::copy_n(RSTRING_PTR(counts), std::min(RSTRING_LEN(counts), std::ssize(extra_coverage)),
                extra_coverage.begin());
}

} // namespace molt::fuzz
