#pragma once

// Makes model files for the tests, and loads them from memory.

#include "media/model.h"

#include <map>

namespace molt::test {

using FileSet = std::map<std::string, std::string>;

/// Fails the test unless `model` is as media/model.h says.
void require_promises(const Model& model);

/// Loads `path` from `files`, and requires the promises.
Model load_model(const FileSet& files, const std::string& path);
/// The message that refuses it, or "" if it loads.
std::string model_error(const FileSet& files, const std::string& path);

/// A glTF's buffer. Each call adds a buffer view and an accessor, which are numbered alike from 0.
class Gltf {
public:
    /// `more` is JSON for further members of the accessor, each after a comma.
    Gltf& floats(std::string_view type, const std::vector<float>& values, std::string_view more = "");
    Gltf& bytes(std::string_view type, const std::vector<std::uint8_t>& values, std::string_view more = "");
    Gltf& shorts(std::string_view type, const std::vector<std::int16_t>& values, std::string_view more = "");
    /// The accessor has no view, though one holds `data`.
    Gltf& raw(std::string_view data, std::string_view accessor = R"("count": 1)");

    /// "m.gltf" with the given members, and "m.bin".
    [[nodiscard]] FileSet files(std::string_view members) const;
    [[nodiscard]] std::string glb(std::string_view members) const;
    [[nodiscard]] Model load(std::string_view members) const { return load_model(files(members), "m.gltf"); }
    [[nodiscard]] std::string error(std::string_view members) const {
        return model_error(files(members), "m.gltf");
    }

private:
    template <class T>
    Gltf& add(std::string_view type, int component, const std::vector<T>& values, std::string_view more);
    [[nodiscard]] std::string json(std::string_view uri, std::string_view members) const;

    std::string buffer_, views_, accessors_;
    int count_ = 0;
};

/// Accessor 0 is a triangle that faces +z: the origin, (1, 0, 0) and (0, 1, 0).
Gltf triangle();

std::string replaced(std::string text, std::string_view from, std::string_view to);
bool near(glm::vec3 a, glm::vec3 b);

} // namespace molt::test
