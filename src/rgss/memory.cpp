#include "rgss/memory.h"

#include "core/memory.h"
#include "rgss/files/paths.h"
#include "rgss/files/project.h"
#include "rgss/runtime.h"

#include <utility>

namespace molt::rgss {
namespace {

struct Budget final : Part {
    explicit Budget(Runtime& runtime)
        : limit(memory_limit_of(runtime.launch(), runtime.part<Paths>().ini())) {}

    std::uint64_t limit;
    std::shared_ptr<std::uint64_t> total = std::make_shared<std::uint64_t>();
};

std::uint64_t mebibytes(std::uint64_t bytes) {
    return (bytes + (1 << 20) - 1) >> 20;
}

} // namespace

void MemoryShare::check(Runtime& runtime, std::uint64_t bytes) const {
    const Budget& budget = runtime.part<Budget>();
    const std::uint64_t others = *budget.total - bytes_;
    if (others + bytes > budget.limit)
        throw MemoryFull(
            fmt("there is no room for {} MiB more: bitmaps, tables and the like take {} of the {} "
                "MiB that [Memory] Limit in {} allows",
                mebibytes(bytes), mebibytes(others), mebibytes(budget.limit), runtime.launch().ini));
    try {
        if (bytes > bytes_) check_memory(bytes - bytes_); // the machine may have less than the limit
    } catch (const Error& error) {
        throw MemoryFull(error.what());
    }
}

void MemoryShare::resize(Runtime& runtime, std::uint64_t bytes) {
    check(runtime, bytes);
    if (bytes > bytes_) runtime.bytes_taken += bytes - bytes_;
    release();
    total_ = runtime.part<Budget>().total;
    *total_ += bytes_ = bytes;
}

void MemoryShare::release() {
    if (total_) *total_ -= std::exchange(bytes_, 0);
}

std::uint64_t MemoryShare::total(Runtime& runtime) {
    return *runtime.part<Budget>().total;
}

std::uint64_t MemoryShare::limit(Runtime& runtime) {
    return runtime.part<Budget>().limit;
}

} // namespace molt::rgss
