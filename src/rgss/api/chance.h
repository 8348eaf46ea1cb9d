#pragma once

#include "rgss/api/vocabulary.h"
#include "rgss/chance.h"

namespace molt::rgss {

void declare_chance(auto& api) {
    api.module("Molt::Native");
    api.reads("seed() -> digits", "", [](Runtime& r) { return std::to_string(r.part<Chance>().seed()); });
    api.reads("journalled?() -> journalled", "", [](Runtime& r) { return r.part<Chance>().journalled(); });
    api.acts("mark_random(mark)", "", [](Runtime& r, std::int64_t mark) {
        r.part<Chance>().random_mark = static_cast<std::uint32_t>(mark);
    });
    api.acts("read_clock() -> milliseconds", "", [](Runtime& r) { return r.part<Chance>().milliseconds(); });
    api.acts("read_time() -> milliseconds", "", [](Runtime& r) { return r.part<Chance>().time(); });
    api.acts("read_zone(own) -> seconds", "",
             [](Runtime& r, std::int64_t own) { return r.part<Chance>().zone(own); });
}

} // namespace molt::rgss
