// Running assimp, and the formats that are left wholly to it.

#include "core/bytes.h"
#include "core/error.h"
#include "core/utf8.h"
#include "media/model/formats.h"
#include "media/model/importer/import.h"

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <map>
#include <optional>

namespace molt::models {
namespace {

/// Where a file has no normals, edges sharper than this stay sharp.
constexpr float crease_degrees = 40;

/// All of the disk that assimp sees.
class ServedFiles final : public Assimp::IOSystem {
public:
    explicit ServedFiles(ReadFile read_file) : read_file_(read_file) {}

    bool Exists(const char* path) const override { return find(path).has_value(); }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* path, const char*) override {
        const std::optional<std::string>& bytes = find(path);
        return bytes ? new Assimp::MemoryIOStream(unsigned_data(*bytes), bytes->size()) : nullptr;
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    const std::optional<std::string>& find(const std::string& path) const {
        const auto [file, fresh] = files_.try_emplace(path);
        try {
            if (fresh) file->second = read_file_(path);
        } catch (const Error&) {
            file->second.reset();
        }
        return file->second;
    }

    ReadFile read_file_;
    mutable std::map<std::string, std::optional<std::string>> files_;
};

/// Or else assimp guesses by content, among dozens of formats.
void keep_only_importer_for(Assimp::Importer& importer, const std::string& ending) {
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        const aiImporterDesc& info = *importer.GetImporterInfo(i);
        const bool wanted = ending == "gltf" ? std::string_view(info.mName) == "glTF2 Importer"
                                             : fmt(" {} ", info.mFileExtensions).find(fmt(" {} ", ending)) !=
                                                   std::string::npos;
        if (wanted) continue;
        const std::unique_ptr<Assimp::BaseImporter> unwanted(importer.GetImporter(i));
        importer.UnregisterLoader(unwanted.get());
    }
}

unsigned steps_for(std::string_view ending) {
    if (ending == "gltf") return 0;
    const unsigned common = aiProcess_ValidateDataStructure | aiProcess_GlobalScale | aiProcess_Triangulate |
                            aiProcess_SortByPType;
    // A PLY's faces share vertices already, which the steps below assume they don't.
    if (ending == "ply") return common;
    const unsigned welded = common | aiProcess_JoinIdenticalVertices;
    // An STL's own normals often disagree with the order of its corners.
    if (ending == "stl") return welded | aiProcess_ForceGenNormals | aiProcess_GenNormals;
    return welded | aiProcess_GenSmoothNormals;
}

[[noreturn]] void fail_empty(const std::string& name) {
    fail("it holds no triangles; is it a .{} file?", ending_of(name));
}

} // namespace

Imported run_assimp(const std::string& name, Dialect dialect, ReadFile read_file) {
    Assimp::Importer importer;
    keep_only_importer_for(importer, ending_of(name));
    importer.SetIOHandler(new ServedFiles(read_file));
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);

    const aiScene* scene = importer.ReadFile(name, steps_for(ending_of(name)));
    if (scene && scene->mRootNode) return convert_scene(*scene, dialect);
    const std::string_view cause = importer.GetErrorString();
    if (cause.ends_with("bad_alloc")) throw std::bad_alloc();
    if (cause.ends_with("contains no faces")) fail("it has a mesh of points alone; only triangles are drawn");
    if (cause.ends_with("At least one mesh must be there")) fail_empty(name);
    if (cause.empty() || cause.starts_with("No suitable reader"))
        fail("not a valid .{} file", ending_of(name));
    fail("{}", cause.substr(0, cause.find_last_not_of(" .\n") + 1));
}

Imported import_classic(const std::string& name, std::string content, ReadFile read_file) {
    // assimp takes some characters in a name for folders and escapes.
    const std::string alias = "model." + ending_of(name);
    // The only other files that it opens are an OBJ's material libraries. It tries many spellings of a
    // missing one, and then the OBJ's own name.
    std::optional<std::string> missing;
    const auto serve = [&](const std::string& path) {
        if (path == alias) return alias == "model.obj" ? decode_text_file(content) : std::move(content);
        try {
            return read_file(path == "model.mtl" && missing ? name.substr(0, name.size() - 3) + "mtl" : path);
        } catch (const Error& error) {
            if (!missing) missing = error.what();
            throw;
        }
    };

    Imported imported = run_assimp(alias, Dialect::Classic, serve);
    if (imported.model.meshes.empty() && imported.model.animations.empty() && imported.model.warnings.empty())
        fail_empty(name);
    if (missing) warn(imported.model, fmt("a material library is left out: {}", *missing));
    for (ImageSource& image : imported.images) {
        image.optional = true;
        // These formats often name a texture by where it was on the artist's machine.
        if (image.bytes.empty()) image.paths = {image.name, file_name_of(image.name)};
    }
    return imported;
}

} // namespace molt::models
