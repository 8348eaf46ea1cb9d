// molt_models FILE: imports one model for the engine, which runs it and talks to it as media/model/messages.h
// says.

#include "core/error.h"
#include "media/model/formats.h"
#include "media/model/importer/import.h"

#include <cstdio>
#include <cstdlib>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <sys/resource.h>
#endif

namespace molt::models {
namespace {

constexpr unsigned max_gibibytes = 4;

void set_up_process() {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#else
    const auto limit = [](auto resource, rlim_t most) {
        const rlimit both{most, most};
        setrlimit(resource, &both); // fails only where the limit is lower already
    };
    limit(RLIMIT_CORE, 0);
    // Seconds. The engine gives up sooner, but may itself be killed.
    limit(RLIMIT_CPU, 600);
#ifndef __SANITIZE_ADDRESS__ // which reserves terabytes
    limit(RLIMIT_AS, rlim_t{max_gibibytes} << 30);
#endif
#endif
}

void send(Kind kind, std::string_view bytes) {
    const Header header{kind, static_cast<std::uint32_t>(bytes.size())};
    std::fwrite(&header, sizeof header, 1, stdout);
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);
    std::fflush(stdout);
}

std::string ask_for(const std::string& path) {
    send(Kind::Read, path);
    Header header{};
    if (std::fread(&header, sizeof header, 1, stdin) != 1) std::_Exit(1);
    std::string bytes(header.size, '\0');
    if (std::fread(bytes.data(), 1, bytes.size(), stdin) != bytes.size()) std::_Exit(1);
    if (header.kind == Kind::Failure) throw Error(bytes);
    return bytes;
}

std::string import(const std::string& name) {
    std::string content = ask_for(name);
    if (content.empty()) fail("the file is empty");
    const std::string ending = ending_of(name);
    const auto read_file = [](const std::string& path) { return ask_for(path); };
    Imported imported = ending == "gltf" || ending == "glb"
                            ? import_gltf(std::move(content), read_file)
                            : import_classic(name, std::move(content), read_file);
    std::string packed = pack(imported);
    if (packed.size() > Model::max_bytes) fail("the model is over {} MiB", Model::max_bytes >> 20);
    return packed;
}

void answer(const std::string& name) {
    try {
        send(Kind::Result, import(name));
    } catch (const std::bad_alloc&) {
        send(Kind::Failure,
             fmt("importing it takes over {} GiB of memory; the file may be damaged", max_gibibytes));
    } catch (const std::exception& error) {
        send(Kind::Failure, error.what());
    }
}

} // namespace
} // namespace molt::models

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("molt runs this program to import models. To see one, use: molt view FILE\n", stderr);
        return 2;
    }
    molt::models::set_up_process();
    molt::models::answer(argv[1]);
}
