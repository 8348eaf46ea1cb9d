#pragma once

// Where C++ and Ruby meet. Ruby raises with longjmp, which skips destructors, and a C++ exception can't pass
// through Ruby. So a function that Ruby calls runs in `guarded`, and whatever may raise is called through
// `protect`.

#include "rgss/runtime.h"

#include <ruby.h>

namespace molt::ruby {

/// CRuby has one VM to a process, and this is the game that it runs.
inline rgss::Runtime* current_runtime = nullptr;

/// A raise, throw or break of Ruby's, on its way through C++.
struct Jump {
    int state = 0;
};

/// `body` must own nothing with a destructor. Throws a `Jump`.
VALUE protect(FunctionRef<VALUE()> body);

/// What `guarded` has caught, to be raised once the C++ frames have gone.
struct Caught {
    int state = 0;
    VALUE exception = Qnil;
    bool wants_memory = false; ///< Whether garbage may be all that is in the way.

    /// From inside a catch block.
    [[nodiscard]] static Caught current() noexcept;
    /// Returns only if the call is worth a second try, after collecting garbage for it.
    void raise(bool tried_twice) const;
};

template <class Body>
VALUE guarded(const Body& body) {
    VALUE result = Qnil;
    for (bool again = false;; again = true) {
        Caught caught;
        try {
            result = body();
            break;
        } catch (...) {
            caught = Caught::current();
        }
        caught.raise(again);
    }
    if (current_runtime->bytes_taken > 0) [[unlikely]]
        rb_gc_adjust_memory_usage(static_cast<ssize_t>(std::exchange(current_runtime->bytes_taken, 0)));
    return result;
}

} // namespace molt::ruby
