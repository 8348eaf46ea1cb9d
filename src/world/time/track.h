#pragma once

#include "core/kept.h"

#include <vector>

namespace molt::world {

/// One field of a tween's target, on its way from one value to another.
class Track {
public:
    /// A copy of the value that a script gave, made before the target is read, since that may run a script.
    struct End {
        explicit End(Value value);

        Value::Kind kind;
        std::optional<Color> parsed; ///< Of a string.
        std::vector<double> numbers; ///< None unless all are finite.
        std::string description;
    };

    /// Throws unless the field and `end` are of kinds that go together.
    Track(std::string name, const End& end, const Kept& target);

    [[nodiscard]] const std::string& name() const { return name_; }
    /// Throws if the target would refuse the end.
    void check(const Kept& target) const { target.check(name_, to_); }
    /// Takes what the field holds now as its start.
    void start(const Kept& target);
    /// `part` is 0 at the start and 1 at the end. Beyond those, it goes as far as the field lets it.
    void write(const Kept& target, double part);

    /// A later tween has the field now.
    bool taken = false;

private:
    [[nodiscard]] Kept::Field at(double part) const;

    /// How far `part` has gone past one end, and whether the field has refused to go further.
    struct Overshoot {
        double reached = 0;
        bool refused = false;
    };

    std::string name_;
    Kept::Field from_, to_;
    Overshoot below_{0}, above_{1};
};

} // namespace molt::world
