#include "gauges.h"

#include "files/history.h"
#include "gpu/device.h"
#include "runtime/engine.h"
#include "runtime/inspector/figures.h"
#include "runtime/journal/journal.h"
#include "world/actors/pictures.h"
#include "world/stage.h"

#include <fstream>
#include <malloc.h>
#include <unistd.h>

namespace {

constexpr std::int64_t kibibyte = 1024;

std::int64_t count_files(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

std::int64_t count_mappings() {
    std::ifstream maps("/proc/self/maps");
    return std::count(std::istreambuf_iterator<char>(maps), {}, '\n');
}

/// Less the pages of files, which the system drops and reads again as it likes.
std::int64_t resident_bytes() {
    malloc_trim(0);
    std::int64_t size = 0, resident = 0, shared = 0;
    std::ifstream("/proc/self/statm") >> size >> resident >> shared;
    return (resident - shared) * sysconf(_SC_PAGESIZE);
}

} // namespace

Past measure_past(molt::Engine& engine) {
    constexpr std::int64_t note_of_a_save = 160; // in TimeTravel's list
    const std::string& journal = engine.journal().past();
    const molt::FileHistory& history = engine.files().history();
    return {std::ssize(journal), static_cast<std::int64_t>(journal.capacity()),
            static_cast<std::int64_t>(history.bytes()) + history.version() * note_of_a_save};
}

std::vector<Gauge> read_gauges(molt::Engine& engine) {
    molt::gpu::Device& device = *engine.open_device();
    device.wait_until_idle();
    const Past past = measure_past(engine);
    const auto heap = mallinfo2();
    const auto number = [](auto count) { return static_cast<std::int64_t>(count); };
    std::vector<Gauge> gauges{
        {"resident bytes", resident_bytes() - past.journal - past.files, 4096 * kibibyte},
        {"allocated bytes", number(heap.uordblks + heap.hblkhd) - past.journal_room - past.files,
         512 * kibibyte},
        {"Lua's bytes", number(engine.game()->memory().bytes), 2 * kibibyte},
        {"actors' bytes", number(engine.stage().actors.bytes()), 2 * kibibyte},
        {"threads", count_files("/proc/self/task"), 4},
        {"descriptors", count_files("/proc/self/fd")},
        {"mappings", count_mappings(), 32},
        {"image references", number(engine.stage().pictures->references())},
        {"bind groups", device.count_objects().bind_groups}};
    for (const molt::figures::Figure& figure : molt::figures::resources(engine))
        if (figure.name != "quads") // which follow the digits of the frame's number
            gauges.push_back({std::string(figure.name), std::stoll(figure.value)});
    return gauges;
}
