// Reads what ruby/lib/reference.rb prints.

#include "core/error.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "files/temporary_folder.h"
#include "tools/rgss/listing.h"
#include "tools/rgss/signature.h"

#include <SDL3/SDL_process.h>
#include <array>
#include <memory>
#include <sstream>

namespace molt::tools::rgss_api {
namespace {

/// A process has one Ruby, and that has one version of RGSS.
std::string ask(const std::string& program, int version, const Listing& known) {
    const TemporaryFolder folder("reference");
    const std::string game = to_utf8(folder / "."), script = to_utf8(folder / "list.rb"),
                      number = std::to_string(version);
    write_file(to_path(script), "Molt::Native.library('reference')\n");
    std::vector<const char*> words{program.c_str(), game.c_str(), "--headless",   "--script",
                                   script.c_str(),  "--rgss",     number.c_str(), "--"};
    for (const Scope& scope : known.scopes) words.push_back(scope.name.c_str());
    words.push_back(nullptr);
    const std::unique_ptr<SDL_Process, decltype(&SDL_DestroyProcess)> process(
        SDL_CreateProcess(words.data(), true), SDL_DestroyProcess);
    if (!process) fail("can't run {}: {}", program, SDL_GetError());
    std::size_t size = 0;
    int status = 0;
    const std::unique_ptr<void, decltype(&SDL_free)> output(SDL_ReadProcess(process.get(), &size, &status),
                                                            SDL_free);
    if (!output || status != 0) fail("can't list what RGSS{} has in Ruby: {} failed", version, program);
    return {static_cast<const char*>(output.get()), size};
}

} // namespace

void add_written_in_ruby(Listing& listing, int version, const std::string& program) {
    std::istringstream lines(ask(program, version, listing));
    Scope* scope = nullptr;
    for (std::string line; std::getline(lines, line);) {
        std::array<std::string, 5> fields;
        std::istringstream rest(line);
        for (std::string& field : fields) std::getline(rest, field, '\t');
        const auto& [kind, name, detail, type, doc] = fields;
        if (kind == "class" || kind == "module") {
            scope = &listing.open(name, kind == "class", detail, doc, version);
            continue;
        }
        if (!scope) fail("{} printed \"{}\", which is no part of a reference", program, line);
        Member member{.of_instances = name.starts_with('#'), .name = name.substr(1), .doc = doc};
        if (kind == "method") {
            member.forms = {{parameters_in(detail), type}};
        } else {
            member.kind = kind == "constant" ? Member::Kind::Constant : Member::Kind::Attribute;
            member.type = type;
            member.writable = kind == "attribute";
        }
        scope->add(std::move(member), version);
    }
}

} // namespace molt::tools::rgss_api
