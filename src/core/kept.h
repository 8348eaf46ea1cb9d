#pragma once

#include "core/value.h"

#include <array>
#include <variant>

namespace molt {

/// A script's table or object, kept alive so that the engine can read and write its fields later.
/// Either may run the script's own code, and throws what that raises.
class Kept {
public:
    /// The floats of a vector or a quaternion.
    struct Floats {
        std::array<float, 4> values{};
        std::size_t size = 0;
        bool rotation = false;
    };
    using Field = std::variant<double, Color, Floats>;

    virtual ~Kept() = default;

    /// False once it is an object of the engine's that has been freed.
    [[nodiscard]] virtual bool alive() const = 0;
    /// The same for all that keep one table or object.
    [[nodiscard]] virtual const void* identity() const = 0;
    /// Throws unless the field holds a number, a vector or a quaternion; or with `as_color`, a colour.
    [[nodiscard]] virtual Field get(std::string_view name, bool as_color) const = 0;
    virtual void set(std::string_view name, const Field& value) const = 0;
    /// Throws if it is an object of the engine's that would refuse the value. The field ends up as it was.
    virtual void check(std::string_view name, const Field& value) const = 0;
};

} // namespace molt
