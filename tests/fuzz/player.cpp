// Plays every seed and finding once, with no fuzzer. A parser must take its seeds, and may refuse a finding.

#include "core/error.h"
#include "files/disk.h"
#include "targets.h"

#include <cstdio>

namespace {

using namespace molt;
namespace fs = std::filesystem;

bool play(const fuzz::Target& target, const fs::path& file) {
    std::fputs(fmt("{}\n", file.string()).c_str(), stderr);
    return target.play(read_file(file));
}

} // namespace

int main() try {
    const fs::path root = MOLT_FUZZ_FOLDER;
    for (const fuzz::Target& target : fuzz::targets) {
        for (const fs::path& seed : fs::directory_iterator(root / "seeds" / target.name))
            fuzz::require(play(target, seed), "a seed is taken");
        if (const fs::path findings = root / "findings" / target.name; fs::exists(findings))
            for (const fs::path& finding : fs::directory_iterator(findings)) play(target, finding);
    }
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
