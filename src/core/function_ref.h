#pragma once

#include <type_traits>
#include <utility>

namespace molt {

template <class Signature>
class FunctionRef;

/// A parameter that takes any callable without copying it, and so must not outlive the call.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
public:
    template <class F>
        requires std::is_invocable_r_v<Result, const F&, Args...>
    FunctionRef(const F& function) // NOLINT(google-explicit-constructor)
        : function_(&function), call_([](const void* f, Args... args) -> Result {
              return (*static_cast<const F*>(f))(std::forward<Args>(args)...);
          }) {}

    Result operator()(Args... args) const { return call_(function_, std::forward<Args>(args)...); }

private:
    const void* function_;
    Result (*call_)(const void*, Args...);
};

} // namespace molt
