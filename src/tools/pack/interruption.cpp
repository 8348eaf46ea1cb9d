#include "tools/pack/interruption.h"

#include "core/error.h"

#include <csignal>

namespace molt::tools {
namespace {

volatile std::sig_atomic_t signalled = 0;

void note(int /*signal*/) {
    signalled = 1;
}

} // namespace

Interruption::Interruption()
    : interrupt_(std::signal(SIGINT, note)), terminate_(std::signal(SIGTERM, note)) {}

Interruption::~Interruption() {
    std::signal(SIGINT, interrupt_);
    std::signal(SIGTERM, terminate_);
    signalled = 0;
}

bool Interruption::came() {
    return signalled != 0;
}

void Interruption::check() {
    if (came()) fail("interrupted, so nothing was packed");
}

} // namespace molt::tools
