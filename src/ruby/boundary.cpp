#include "ruby/boundary.h"

#include "rgss/memory.h"

namespace molt::ruby {
namespace {

using Kind = rgss::Failure::Kind;

VALUE class_of(Kind kind) {
    switch (kind) {
    case Kind::Argument: return rb_eArgError;
    case Kind::Type: return rb_eTypeError;
    case Kind::Range: return rb_eRangeError;
    case Kind::Index: return rb_eIndexError;
    case Kind::NoEntry: return rb_path2class("Errno::ENOENT");
    case Kind::Reset: return rb_funcall(rb_path2class("Molt::Native"), rb_intern("reset_class"), 0);
    case Kind::Exit: return rb_eSystemExit;
    case Kind::Rgss: break;
    }
    return rb_path2class("RGSSError");
}

/// Making the exception may itself raise.
Caught made(FunctionRef<VALUE()> type, const char* message) noexcept {
    try {
        return {0, protect([&] { return rb_exc_new_str(type(), rb_utf8_str_new_cstr(message)); })};
    } catch (const Jump& jump) {
        return {jump.state};
    }
}

} // namespace

VALUE protect(FunctionRef<VALUE()> body) {
    int state = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Ruby passes the argument on as a VALUE.
    const auto call = [](VALUE given) { return (*reinterpret_cast<FunctionRef<VALUE()>*>(given))(); };
    const VALUE result = rb_protect(call, reinterpret_cast<VALUE>(&body), &state);
    if (state != 0)
        throw Jump{state}; // NOLINT(bugprone-std-exception-baseclass): no handler of errors may stop it
    return result;
}

Caught Caught::current() noexcept {
    try {
        throw;
    } catch (const Jump& jump) {
        return {jump.state};
    } catch (const rgss::Failure& failure) {
        return made([&] { return class_of(failure.kind); }, failure.what());
    } catch (const rgss::MemoryFull& full) {
        Caught caught = made([] { return class_of(Kind::Rgss); }, full.what());
        caught.wants_memory = true;
        return caught;
    } catch (const std::bad_alloc&) {
        return made([] { return rb_eNoMemError; }, "failed to allocate memory");
    } catch (const std::exception& error) {
        return made([] { return class_of(Kind::Rgss); }, error.what());
    }
}

void Caught::raise(bool tried_twice) const {
    if (state != 0) rb_jump_tag(state);
    if (!wants_memory || tried_twice) rb_exc_raise(exception);
    rb_gc();
}

} // namespace molt::ruby
