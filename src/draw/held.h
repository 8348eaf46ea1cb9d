#pragma once

#include "core/handle.h"

#include <utility>

namespace molt {

/// Keeps a `Resource` from being freed, and reaches it without a look-up. It must go before the resource's
/// cache does.
template <class T>
class Held {
public:
    Held() = default;
    Held(Handle<T> handle, T& resource) : handle_(handle), resource_(&resource) { ++resource.holds; }
    Held(const Held& other) : handle_(other.handle_), resource_(other.resource_) {
        if (resource_) ++resource_->holds;
    }
    Held(Held&& other) noexcept
        : handle_(std::exchange(other.handle_, {})), resource_(std::exchange(other.resource_, nullptr)) {}
    Held& operator=(Held other) noexcept {
        std::swap(handle_, other.handle_);
        std::swap(resource_, other.resource_);
        return *this;
    }
    ~Held() {
        if (resource_) --resource_->holds;
    }

    explicit operator bool() const { return resource_ != nullptr; }
    T* operator->() const { return resource_; }
    T& operator*() const { return *resource_; }
    [[nodiscard]] Handle<T> handle() const { return handle_; }

private:
    Handle<T> handle_;
    T* resource_ = nullptr;
};

} // namespace molt
