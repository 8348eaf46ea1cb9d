#include "rgss/chance.h"

#include "runtime/engine.h"
#include "runtime/journal/journal.h"

#include <charconv>
#include <cmath>

namespace molt::rgss {
namespace {

using Milliseconds = std::chrono::milliseconds;
using std::chrono::floor, std::chrono::seconds, std::chrono::system_clock;

template <class T>
T read_number(Journal& journal, Reading reading, T own) {
    const std::string text = journal.read(reading, "", [own] { return fmt("{}", own); }).value_or("");
    std::from_chars(text.data(), text.data() + text.size(), own);
    return own;
}

} // namespace

std::uint64_t Chance::seed() const {
    return runtime_.engine().seed();
}

bool Chance::journalled() const {
    const EngineOptions& options = runtime_.engine().options();
    return !options.record.empty() || !options.replay.empty();
}

std::int64_t Chance::read_clock(std::int64_t own) {
    // It may be behind once a replay has run out, or the system's clock has been set back.
    if (const std::int64_t behind = last_told_ - own - ahead_; behind > 0)
        ahead_ += (behind + 999) / 1000 * 1000;
    const double told =
        read_number(runtime_.engine().journal(), Reading::Clock, static_cast<double>(own + ahead_) / 1000);
    return last_told_ = std::llround(told * 1000);
}

std::int64_t Chance::milliseconds() {
    return read_clock(floor<Milliseconds>(system_clock::now() - origin_).count());
}

std::int64_t Chance::time() {
    const auto now = system_clock::now();
    const std::int64_t own = floor<seconds>(now.time_since_epoch()).count();
    const std::int64_t told = read_number(runtime_.engine().journal(), Reading::Time, own);
    // A typed replay may give the time and no clock. That time is exact.
    const Milliseconds since =
        told == own ? floor<Milliseconds>(now - origin_) : floor<seconds>(now - origin_);
    return told * 1000 + read_clock(since.count()) % 1000;
}

std::int64_t Chance::zone(std::int64_t own) const {
    return read_number(runtime_.engine().journal(), Reading::Zone, own);
}

} // namespace molt::rgss
