#pragma once

#include "rgss/memory.h"

#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace molt::rgss {

/// An array of 16-bit integers, in up to three dimensions.
class Table final : public Object {
public:
    /// Whoever changes its size keeps this in step.
    MemoryShare memory;

    /// What `resize` would take. It throws if that is too much for one table.
    [[nodiscard]] static std::size_t bytes_for(int x, std::optional<int> y, std::optional<int> z);
    /// Keeps the items that are still inside. It has a dimension for each size, and a negative one is 0.
    void resize(int x, std::optional<int> y = {}, std::optional<int> z = {});
    void copy(const Table& other);

    /// As RGSS gives it to Marshal. `load` throws if it is damaged.
    [[nodiscard]] std::string dump() const;
    void load(std::string_view bytes);

    [[nodiscard]] int dimensions() const { return dimensions_; }
    [[nodiscard]] std::size_t bytes() const { return items_.size() * sizeof(std::int16_t); }
    /// The sizes along x, y and z. A dimension that it lacks has 1.
    [[nodiscard]] const std::array<int, 3>& sizes() const { return sizes_; }

    /// Null outside.
    [[nodiscard]] const std::int16_t* find(int x, int y = 0, int z = 0) const {
        if (x < 0 || y < 0 || z < 0 || x >= sizes_[0] || y >= sizes_[1] || z >= sizes_[2]) return nullptr;
        const auto wide = [](int number) { return static_cast<std::size_t>(number); };
        return &items_[(wide(z) * wide(sizes_[1]) + wide(y)) * wide(sizes_[0]) + wide(x)];
    }
    [[nodiscard]] std::int16_t* find(int x, int y = 0, int z = 0) {
        return const_cast<std::int16_t*>(std::as_const(*this).find(x, y, z));
    }

private:
    int dimensions_ = 1;
    std::array<int, 3> sizes_{};
    std::vector<std::int16_t> items_;
};

} // namespace molt::rgss
