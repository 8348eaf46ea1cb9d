#pragma once

#include "core/error.h"
#include "core/function_ref.h"

#include <cstdint>
#include <memory>

namespace molt::rgss {

class Runtime;

/// An error that a game can rescue by its class. A plain `Error` counts as the first kind.
class Failure : public Error {
public:
    enum class Kind { Rgss, Argument, Type, Range, Index, NoEntry, Reset, Exit };

    Failure(Kind of_kind, const std::string& message) : Error(message), kind(of_kind) {}

    Kind kind;
};

template <class T>
using Ptr = std::shared_ptr<T>;

/// Anything that a script can hold. A script makes one with no arguments but the `Runtime`, and may then call
/// its methods without ever calling `initialize`.
class Object {
public:
    using Visit = FunctionRef<void(const Object* held)>;

    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    /// Must visit every object that this one owns a share of, or null. A script may be given only objects
    /// that it could reach so, since the collector may already have condemned any other's twin.
    virtual void each_held(Visit /*visit*/) const {}

    /// The script's own object for this one, which is the VM's to set. It keeps this alive.
    struct Twin {
        std::uintptr_t value = 0;
        Ptr<Object> hold;
    } twin;
};

/// An object whose methods fail once it has been disposed of.
class Disposable : public Object {
public:
    [[nodiscard]] bool disposed() const { return disposed_; }
    void dispose() {
        if (!std::exchange(disposed_, true)) release();
    }

protected:
    /// For `initialize`. Until then it counts as disposed.
    void come_alive() { disposed_ = false; }
    virtual void release() {}

private:
    bool disposed_ = true;
};

} // namespace molt::rgss
