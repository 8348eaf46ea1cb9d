#pragma once

#include <thread>

namespace molt::ruby {

/// Lets a player end a game whose scripts never finish a frame, or whose frames never return to the scripts.
/// It is the C++ half of lib/ending.rb, and must go before the VM does.
class Interruptions {
public:
    Interruptions();
    Interruptions(const Interruptions&) = delete;
    Interruptions& operator=(const Interruptions&) = delete;
    ~Interruptions();

private:
    std::jthread window_watch_;
};

} // namespace molt::ruby
