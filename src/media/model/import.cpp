#include "media/model/import.h"

#include "core/error.h"
#include "core/module.h"
#include "media/model/formats.h"
#include "media/model/run_importer.h"

#include <utility>

namespace molt {
namespace {

std::vector<std::string> importer_command(const std::string& file_name) {
    return {module_path(MOLT_MODEL_IMPORTER), file_name};
}

} // namespace

models::Imported models::import_model(std::string_view path, std::string content, ReadFile read_file) {
    bool first = true;
    return run_importer(importer_command(file_name_of(path)), [&](const std::string& name) {
        return std::exchange(first, false) ? std::move(content) : read_file(beside(path, name));
    });
}

std::string model_problem() {
    try {
        const auto triangle = [](const std::string&) { return "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"; };
        (void)models::run_importer(importer_command("triangle.obj"), triangle);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace molt
