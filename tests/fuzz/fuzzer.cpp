// What libFuzzer calls. The variable MOLT_FUZZ_TARGET names the parser.

#include "targets.h"

#include <algorithm>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace molt::fuzz;
    static const char* const name = std::getenv("MOLT_FUZZ_TARGET");
    static const auto* const target = std::ranges::find(targets, name ? name : "", &Target::name);
    require(target != targets.end(), "MOLT_FUZZ_TARGET names a folder of tests/fuzz/seeds/");
    static_cast<void>(target->play({bytes, size}));
    return 0;
}
