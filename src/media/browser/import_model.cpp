#include "media/model/import.h"
#include "media/model/stored.h"

namespace molt::models {

Imported import_model(std::string_view path, std::string content, ReadFile read_file) {
    return read_stored(path, std::move(content), read_file);
}

} // namespace molt::models
