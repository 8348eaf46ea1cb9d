// The limit of a benchmark: its work with no engine, script or window. It prints what bench/peers.py expects.

#include "workloads.h"

#include <cstdlib>
#include <iostream>
#include <string>

int main(int count, char** words) try {
    const std::vector<std::string_view> arguments(words + 1, words + count);
    if (arguments.size() < 3) throw std::runtime_error("usage: bare BACKEND GAME [ARGUMENT...] FRAMES");
    const int frames = std::stoi(std::string(arguments.back()));
    const bare::Workload workload =
        bare::make_workload(arguments[1], std::span(arguments).subspan(2, arguments.size() - 3));
    bare::Screen screen(arguments[0], workload.atlas);

    std::size_t counted = 0;
    for (int frame = 0; frame < workload.warm_up + frames; ++frame) {
        if (frame == workload.warm_up) std::cout << "start\n" << std::flush;
        counted = workload.frame(screen, frame);
    }
    std::cout << "end\t" << counted << '\n' << std::flush;
    // The threads' times are read from outside, so they must not end, or do more, before that is done.
    std::cin.get();
    if (!std::getenv("GALLIUM_NOOP") && screen.count_lit() == 0)
        throw std::runtime_error("nothing was drawn");
    return 0;
} catch (const std::exception& error) {
    std::cerr << "bare: " << error.what() << '\n';
    return 1;
}
