#include "media/model/messages.h"

#include "core/error.h"

#include <cstring>

namespace molt::models {
namespace {

/// Passes the members of `v` to `io`, which packs or unpacks them. Packs for the web hold the result, so a
/// size has 64 bits everywhere, and a change here needs a new format in stored.cpp.
template <class Io, class T>
void members(Io& io, T& v) {
    if constexpr (std::is_same_v<T, Imported>)
        io(v.model, v.images);
    else if constexpr (std::is_same_v<T, Stored>)
        io(v.inputs, v.failure, v.imported, v.excerpts);
    else if constexpr (std::is_same_v<T, Stored::Input>)
        io(v.path, v.found, v.hash);
    else if constexpr (std::is_same_v<T, ImageSource>)
        io(v.name, v.bytes, v.paths, v.optional, v.maybe_heights);
    else if constexpr (std::is_same_v<T, Model>)
        io(v.nodes, v.meshes, v.materials, v.skins, v.animations, v.warnings);
    else if constexpr (std::is_same_v<T, Model::Node>)
        io(v.name, v.parent, v.position, v.rotation, v.scale, v.meshes, v.skin);
    else if constexpr (std::is_same_v<T, Model::Mesh>)
        io(v.name, v.indices, v.positions, v.normals, v.tangents, v.uvs[0], v.uvs[1], v.colors, v.joints,
           v.weights, v.morph_targets, v.material);
    else if constexpr (std::is_same_v<T, Model::MorphTarget>)
        io(v.name, v.weight, v.positions, v.normals);
    else if constexpr (std::is_same_v<T, Model::Material>)
        io(v.name, v.base_color, v.metallic, v.roughness, v.emissive, v.emissive_strength, v.normal_scale,
           v.occlusion_strength, v.alpha_mode, v.alpha_cutoff, v.double_sided, v.unlit, v.base_color_texture,
           v.metallic_roughness_texture, v.normal_texture, v.occlusion_texture, v.emissive_texture);
    else if constexpr (std::is_same_v<T, Model::Texture>)
        io(v.image, v.uv_set, v.wrap_x, v.wrap_y, v.nearest, v.transform);
    else if constexpr (std::is_same_v<T, Model::Skin>)
        io(v.joints, v.inverse_bind_matrices);
    else if constexpr (std::is_same_v<T, Model::Animation>)
        io(v.name, v.channels);
    else {
        std::uint64_t width = v.width;
        io(v.node, v.property, v.interpolation, v.times, width, v.values);
        v.width = static_cast<std::size_t>(width);
    }
}

template <class T>
concept List = requires(T list) { list.resize(0); };

/// Numbers and rows of them, which go as their bytes.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_same_v<T, Model::Texture>;

class Packer {
public:
    void operator()(auto&... values) { (put(values), ...); }
    std::string take() { return std::move(bytes_); }

private:
    template <class T>
    void put(T& value) {
        if constexpr (Plain<T>) {
            bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (List<T>) {
            std::uint64_t count = value.size();
            put(count);
            if constexpr (Plain<typename T::value_type>)
                bytes_.append(reinterpret_cast<const char*>(value.data()),
                              value.size() * sizeof(typename T::value_type));
            else
                for (auto& element : value) put(element);
        } else {
            members(*this, value);
        }
    }

    std::string bytes_;
};

/// Trusts nothing, since a damaged file may have damaged the importer.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}
    void operator()(auto&... values) { (get(values), ...); }

private:
    void get(bool& value) {
        std::uint8_t byte = 0;
        get(byte);
        value = byte != 0;
    }

    template <class T>
    void get(T& value) {
        if constexpr (Plain<T>) {
            copy_to(&value, sizeof value);
        } else if constexpr (List<T>) {
            using Element = T::value_type;
            std::uint64_t count = 0;
            get(count);
            if (count > rest_.size()) cut_short();
            if (count > room_ / sizeof(Element)) fail("the model is over {} MiB", Model::max_bytes >> 20);
            value.resize(static_cast<std::size_t>(count));
            room_ -= value.size() * sizeof(Element);
            if constexpr (Plain<Element>)
                copy_to(value.data(), value.size() * sizeof(Element));
            else
                for (auto& element : value) get(element);
        } else {
            members(*this, value);
        }
    }

    void copy_to(void* place, std::size_t size) {
        if (size > rest_.size()) cut_short();
        if (size > 0) std::memcpy(place, rest_.data(), size);
        rest_.remove_prefix(size);
    }

    [[noreturn]] static void cut_short() {
        fail("the importer's answer is cut short; the file may be damaged");
    }

    std::string_view rest_;
    std::size_t room_ = Model::max_bytes;
};

} // namespace

std::string pack(Imported& imported) {
    Packer packer;
    packer(imported);
    return packer.take();
}

Imported unpack(std::string_view bytes) {
    Imported imported;
    Unpacker{bytes}(imported);
    return imported;
}

std::string pack(Stored& stored) {
    Packer packer;
    packer(stored);
    return packer.take();
}

Stored unpack_stored(std::string_view bytes) {
    Stored stored;
    Unpacker{bytes}(stored);
    return stored;
}

} // namespace molt::models
