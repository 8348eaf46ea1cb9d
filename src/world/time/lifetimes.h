#pragma once

#include "world/actors/system.h"
#include "world/region.h"
#include "world/time/age.h"

#include <optional>

namespace molt::world {

/// Disposes its actor at an age, or when that is outside a region. It ages only while the actor is active.
struct Lifetime : Component {
    std::optional<double> seconds;
    std::optional<Region> bounds;
    Age age;
};

class Lifetimes final : public Components<Lifetime> {
public:
    explicit Lifetimes(Stage& owner) : Components(owner, "Lifetime", {}) {}

    void begin_step();
    /// Throws what the components of an actor that it disposes raise.
    void step(double dt);

    void added(Index index) override { order_.push_back(handle(index)); }
    [[nodiscard]] std::size_t bytes() const override { return Components::bytes() + bytes_of(order_); }

private:
    [[nodiscard]] bool has_run_out(const Lifetime& lifetime) const;

    std::vector<Handle<Lifetime>> order_;
    std::size_t older_ = 0; ///< How many were added before this step. The rest start with the next.
};

} // namespace molt::world
