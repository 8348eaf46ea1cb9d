#include "rgss/table.h"

#include "rgss/dumps.h"

#include <algorithm>

namespace molt::rgss {
namespace {

constexpr int most_items = 1 << 28;

struct Header {
    int dimensions = 0;
    std::array<int, 3> sizes{};
    int count = 0;
};

/// Exact up to 2^53, and never overflows.
double product(const std::array<int, 3>& sizes) {
    return static_cast<double>(sizes[0]) * sizes[1] * sizes[2];
}

std::array<int, 3> sizes_for(int x, std::optional<int> y, std::optional<int> z) {
    return {std::max(x, 0), std::max(y.value_or(1), 0), std::max(z.value_or(1), 0)};
}

} // namespace

std::size_t Table::bytes_for(int x, std::optional<int> y, std::optional<int> z) {
    const std::array<int, 3> sizes = sizes_for(x, y, z);
    if (product(sizes) > most_items)
        throw Failure(Failure::Kind::Argument, fmt("a table of {}x{}x{} is too large; the most is {} items",
                                                   x, sizes[1], sizes[2], most_items));
    return static_cast<std::size_t>(product(sizes)) * sizeof(std::int16_t);
}

void Table::resize(int x, std::optional<int> y, std::optional<int> z) {
    Table next;
    next.sizes_ = sizes_for(x, y, z);
    next.items_.resize(bytes_for(x, y, z) / sizeof(std::int16_t));
    if (!items_.empty() && !next.items_.empty())
        for (int layer = 0; layer < std::min(sizes_[2], next.sizes_[2]); ++layer)
            for (int row = 0; row < std::min(sizes_[1], next.sizes_[1]); ++row)
                std::copy_n(find(0, row, layer), std::min(sizes_[0], x), next.find(0, row, layer));
    dimensions_ = z ? 3 : y ? 2 : 1;
    sizes_ = next.sizes_;
    items_ = std::move(next.items_);
}

void Table::copy(const Table& other) {
    items_ = std::vector(other.items_); // which frees any room to spare
    sizes_ = other.sizes_;
    dimensions_ = other.dimensions_;
}

std::string Table::dump() const {
    return dump_numbers(Header{dimensions_, sizes_, static_cast<int>(items_.size())})
        .append(reinterpret_cast<const char*>(items_.data()), bytes());
}

void Table::load(std::string_view bytes) {
    const auto [dimensions, sizes, count] = load_numbers<Header>("Table", bytes.substr(0, sizeof(Header)));
    bytes.remove_prefix(sizeof(Header));
    if (dimensions < 1 || dimensions > 3) fail_dump("Table", fmt("it has {} dimensions", dimensions));
    if (std::ranges::min(sizes) < 0 || product(sizes) != count)
        fail_dump("Table", fmt("it is {}x{}x{}, but has {} items", sizes[0], sizes[1], sizes[2], count));
    if (bytes.size() != static_cast<std::size_t>(count) * sizeof(std::int16_t))
        fail_dump("Table", fmt("it has {} bytes for {} items", bytes.size(), count));
    items_.resize(static_cast<std::size_t>(count));
    bytes.copy(reinterpret_cast<char*>(items_.data()), bytes.size());
    sizes_ = sizes;
    dimensions_ = dimensions;
}

} // namespace molt::rgss
