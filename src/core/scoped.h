#pragma once

#include <type_traits>
#include <utility>

namespace molt {

/// Gives a variable another value for as long as it lives.
template <class T>
class Scoped {
public:
    Scoped(T& variable, std::type_identity_t<T> value)
        : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
    ~Scoped() { variable_ = std::move(before_); }
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;

private:
    T& variable_;
    T before_;
};

/// Calls a function when it goes, however that comes about.
template <class F>
class Finally {
public:
    explicit Finally(F function) : function_(std::move(function)) {}
    ~Finally() { function_(); }
    Finally(const Finally&) = delete;
    Finally& operator=(const Finally&) = delete;

private:
    F function_;
};

} // namespace molt
