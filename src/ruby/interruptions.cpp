#include "ruby/interruptions.h"

#include "rgss/player.h"
#include "ruby/boundary.h"

#include <ruby/debug.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <unistd.h>

namespace molt::ruby {
namespace {

constexpr std::array endings{SIGHUP, SIGINT, SIGTERM};
constexpr std::chrono::milliseconds between_looks(250);

// A handler has no other way to these. The actions are by the signal's number.
rgss::Player* player = nullptr;
std::array<struct sigaction, NSIG> hosts_actions, rubys_actions;

struct sigaction& of(std::array<struct sigaction, NSIG>& actions, int signal) {
    return actions[static_cast<std::size_t>(signal)];
}

void on_signal(int signal, siginfo_t* info, void* context) {
    player->interrupted = true;
    if (const struct sigaction& rubys = of(rubys_actions, signal); (rubys.sa_flags & SA_SIGINFO) != 0)
        rubys.sa_sigaction(signal, info, context);
    else
        rubys.sa_handler(signal);
}

/// `Molt::Native.overhear(number)`, for a signal that has just been trapped. Ruby runs a trap only between a
/// script's steps, and `Graphics.wait` is one step.
VALUE overhear(VALUE, VALUE number) {
    const int signal = NUM2INT(number);
    struct sigaction action{};
    if (std::ranges::count(endings, signal) == 0 || sigaction(signal, nullptr, &action) != 0 ||
        action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN || action.sa_sigaction == on_signal)
        return Qnil;
    of(rubys_actions, signal) = action;
    action.sa_sigaction = on_signal;
    action.sa_flags |= SA_SIGINFO;
    sigaction(signal, &action, nullptr);
    return Qnil;
}

/// Ruby calls it between two of a script's steps.
void look_at_window(void*) {
    if (rb_thread_current() == rb_thread_main() && !player->interrupted && player->gave_up_waiting())
        kill(getpid(), SIGTERM);
}

} // namespace

Interruptions::Interruptions() {
    player = &current_runtime->part<rgss::Player>();
    for (const int signal : endings) sigaction(signal, nullptr, &of(hosts_actions, signal));
    rb_define_module_function(rb_path2class("Molt::Native"), "overhear", overhear, 1);
    if (!player->window_closing) return;

    const rb_postponed_job_handle_t job = rb_postponed_job_preregister(0, look_at_window, nullptr);
    window_watch_ = std::jthread([job](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any wake;
        while (!wake.wait_for(lock, stop, between_looks, [&] { return stop.stop_requested(); }))
            rb_postponed_job_trigger(job);
    });
}

Interruptions::~Interruptions() {
    for (const int signal : endings) sigaction(signal, &of(hosts_actions, signal), nullptr);
}

} // namespace molt::ruby
