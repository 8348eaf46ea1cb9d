#pragma once

#include "core/value.h"

#include <vector>

namespace molt {

class GpuServices;

/// A copy of a script's value, which holds the images, samplers and buffers in it. It must go before `gpu`.
class KeptValue final : private Value::Reader {
public:
    /// Throws if the value is too large, or can't be read.
    KeptValue(GpuServices& gpu, Value value);
    ~KeptValue() override;
    KeptValue(const KeptValue&) = delete;
    KeptValue& operator=(const KeptValue&) = delete;

    [[nodiscard]] Value get() const;

private:
    struct Node {
        Value::Kind kind = Value::Kind::Nil;
        std::string name; ///< As a field of its record.
        std::string string, description;
        std::vector<double> numbers; ///< What `Value::numbers` gives.
        std::vector<int> children;
        const void* tag = nullptr;
        Handle<void> handle;
    };

    int add(Value value, std::string_view name);
    void count_holds(int change) const;
    [[nodiscard]] const Node& node(Value value) const { return nodes_[static_cast<std::size_t>(value.slot)]; }

    [[nodiscard]] Value::Kind kind(Value value) const override { return node(value).kind; }
    [[nodiscard]] Value::Kind first_kind(Value value) const override;
    [[nodiscard]] std::string_view string(Value value) const override { return node(value).string; }
    [[nodiscard]] std::size_t length(Value value) const override;
    [[nodiscard]] std::size_t numbers(Value value, std::span<double> out) const override;
    [[nodiscard]] Handle<void> handle(Value value, const void* tag) const override;
    [[nodiscard]] std::string describe(Value value) const override { return node(value).description; }
    void each_field(Value value, Value::FieldVisit visit) const override;
    void each_item(Value value, Value::ItemVisit visit) const override;

    GpuServices& gpu_;
    std::vector<Node> nodes_; ///< The whole value comes first. Empty for nil.
};

} // namespace molt
