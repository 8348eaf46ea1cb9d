#include "media/model/importer/gltf_file.h"

#include "core/bytes.h"
#include "core/error.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cstring>

namespace molt::models {
namespace {

/// A GLB is a header of 12 bytes and then chunks, each with its size and type first.
std::optional<std::string_view> find_chunk(std::string_view glb, std::string_view type) {
    if (glb.size() < 12) fail("the file is cut short");
    if (const auto version = little_endian(glb.substr(4, 4)); version != 2)
        fail("it is glTF {}; only glTF 2 is supported", version);
    const std::size_t stated = little_endian(glb.substr(8, 4));
    if (stated > glb.size()) fail("the file is cut short: it has {} of its {} bytes", glb.size(), stated);
    for (std::size_t at = 12; at + 8 <= stated;) {
        const std::size_t size = little_endian(glb.substr(at, 4));
        if (size > stated - at - 8) fail("the chunk at byte {} runs past the end of the file", at);
        if (glb.substr(at + 4, 4) == type) return glb.substr(at + 8, size);
        at += 8 + size;
    }
    return std::nullopt;
}

Json parse(std::string_view text) {
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        // "[json.exception.parse_error.101] parse error at line 1, column 2: CAUSE; last read: 'ANY BYTES'"
        std::string_view cause = error.what();
        cause = cause.substr(cause.find("] ") + 2);
        fail("its JSON is not valid: {}",
             cause.substr(0, std::min(cause.find("; last read"), std::size_t{200})));
    }
}

std::string percent_decoded(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* digits = text.data() + i + 1;
        unsigned char byte = 0;
        const bool escape = text[i] == '%' && i + 2 < text.size() &&
                            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        result += escape ? static_cast<char>(byte) : text[i];
        if (escape) i += 2;
    }
    return result;
}

/// assimp's own refuses text without padding, and accepts any character.
std::string base64_decoded(std::string_view text, const Field& uri) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    unsigned bits = 0, bit_count = 0;
    for (const char letter : text.substr(0, text.find('='))) {
        const std::size_t digit = alphabet.find(letter);
        if (digit == std::string_view::npos) uri.refuse("is not valid base64");
        bits = bits << 6 | static_cast<unsigned>(digit);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes += static_cast<char>(bits >> bit_count);
    }
    return bytes;
}

/// Where and how an accessor's elements lie in a buffer view.
struct Layout {
    Field type;
    bool normalized;
    std::size_t count, width, offset, stride; ///< A stride of 0 means no gaps.
};

template <class Stored, class T>
std::vector<T> read_as(std::string_view bytes, const Layout& layout, const Field& owner) {
    const std::size_t size = layout.width * sizeof(Stored), stride = layout.stride ? layout.stride : size;
    const std::size_t end = layout.offset + stride * (layout.count - 1) + size;
    if (end > bytes.size())
        owner.refuse(fmt("needs {} bytes, but its buffer view has {}", end, bytes.size()));
    std::vector<T> values(layout.count * layout.width);
    for (std::size_t i = 0; i < values.size(); ++i) {
        Stored stored{};
        std::memcpy(&stored,
                    &bytes[layout.offset + i / layout.width * stride + i % layout.width * sizeof stored],
                    sizeof stored);
        values[i] = static_cast<T>(+stored);
        if constexpr (std::is_floating_point_v<T> && std::is_integral_v<Stored>)
            if (layout.normalized)
                values[i] = std::max(values[i] / static_cast<T>(std::numeric_limits<Stored>::max()), T{-1});
    }
    return values;
}

template <class T>
std::vector<T> read_elements(std::string_view bytes, const Layout& layout, const Field& owner) {
    const std::size_t type = layout.type.whole();
    if (type == Uint8) return read_as<std::uint8_t, T>(bytes, layout, owner);
    if (type == Uint16) return read_as<std::uint16_t, T>(bytes, layout, owner);
    if (type == Uint32) return read_as<std::uint32_t, T>(bytes, layout, owner);
    if constexpr (std::is_floating_point_v<T>) {
        if (type == Int8) return read_as<std::int8_t, T>(bytes, layout, owner);
        if (type == Int16) return read_as<std::int16_t, T>(bytes, layout, owner);
        if (type == Float32) return read_as<float, T>(bytes, layout, owner);
        layout.type.refuse(fmt("is {}, which is not one of glTF's types", type));
    }
    layout.type.refuse(fmt("is {}, where an unsigned integer type is needed", type));
}

std::size_t checked_count(const Field& count, std::size_t most) {
    if (count.whole() == 0 || count.whole() > most)
        count.refuse(fmt("is {}; it must be from 1 to {}", count.whole(), most));
    return count.whole();
}

} // namespace

GltfFile::GltfFile(std::string content, ReadFile read_file)
    : content_(std::move(content)), read_file_(read_file) {
    std::optional<std::string_view> text = content_;
    if (content_.starts_with("version https://git-lfs"))
        fail("it is a Git LFS pointer; run `git lfs pull` to get the model");
    if (content_.starts_with("glTF")) {
        text = find_chunk(content_, "JSON");
        binary_chunk_ = find_chunk(content_, {"BIN\0", 4});
    }
    if (!text) fail("it has no JSON chunk");
    json_ = std::make_unique<Json>(parse(*text));
    if (!json_->is_object() || !(*this)["asset"]) fail("it is JSON, but not glTF: it has no \"asset\"");
    const Json version = (*this)["asset"]["version"].json();
    const std::string number = version.is_string() ? version.get<std::string>() : version.dump();
    if (number != "2" && !number.starts_with("2.")) fail("it is glTF {}; only glTF 2 is supported", number);
}

GltfFile::~GltfFile() = default;

Field GltfFile::operator[](const std::string& key) const {
    return Field(json_.get(), "")[key];
}

Field GltfFile::follow(const Field& index, const std::string& list) const {
    return (*this)[list].at(index.index_in((*this)[list]));
}

std::string_view GltfFile::buffer(const Field& index) {
    const Field uri = follow(index, "buffers")["uri"];
    if (!uri) {
        if (!binary_chunk_ || index.whole() != 0) uri.refuse("is missing");
        return *binary_chunk_;
    }
    const auto [entry, fresh] = buffers_.try_emplace(index.whole());
    if (fresh) {
        std::optional<std::string> data = data_of(uri);
        entry->second = data ? std::move(*data) : read_file_(path_of(uri));
    }
    return entry->second;
}

std::string_view GltfFile::view(const Field& index) {
    const Field view = follow(index, "bufferViews");
    const std::string_view bytes = buffer(view["buffer"]);
    const std::size_t offset = view["byteOffset"].whole_or(0), size = view["byteLength"].whole();
    if (offset + size > bytes.size()) {
        const Field owner = follow(view["buffer"], "buffers"), uri = owner["uri"];
        view.refuse(fmt("ends at byte {}, but {} has only {}", offset + size,
                        uri && !data_of(uri) ? path_of(uri) : owner.place(), bytes.size()));
    }
    return bytes.substr(offset, size);
}

template <class T>
std::vector<T> GltfFile::read(const Field& accessor, std::size_t width) {
    if (accessor["type"].text() != type_name(width))
        accessor["type"].refuse(
            fmt("is \"{}\", where \"{}\" is needed", accessor["type"].text(), type_name(width)));
    const std::size_t count = checked_count(accessor["count"], Model::max_bytes / (width * sizeof(T)));
    const bool normalized = accessor["normalized"] && accessor["normalized"].json() == true;
    const auto layout = [&](const Field& owner, std::size_t element_count, std::size_t stride) {
        return Layout{accessor["componentType"],       normalized, element_count, width,
                      owner["byteOffset"].whole_or(0), stride};
    };

    std::vector<T> values;
    if (const Field index = accessor["bufferView"]) {
        const std::size_t stride = follow(index, "bufferViews")["byteStride"].whole_or(0);
        values = read_elements<T>(view(index), layout(accessor, count, stride), accessor);
    } else {
        values.resize(count * width);
    }

    if (const Field sparse = accessor["sparse"]) {
        const Field where = sparse["indices"], what = sparse["values"];
        const std::size_t changed = checked_count(sparse["count"], count);
        const Layout index_layout{where["componentType"],          false, changed, 1,
                                  where["byteOffset"].whole_or(0), 0};
        const auto indices = read_elements<std::uint32_t>(view(where["bufferView"]), index_layout, where);
        const auto changes = read_elements<T>(view(what["bufferView"]), layout(what, changed, 0), what);
        for (std::size_t i = 0; i < changed; ++i) {
            if (indices[i] >= count)
                where.refuse(fmt("has the index {}, but there are {} elements", indices[i], count));
            std::copy_n(&changes[i * width], width, &values[indices[i] * width]);
        }
    }
    return values;
}

std::vector<float> GltfFile::floats(const Field& index, std::size_t width) {
    return read<float>(follow(index, "accessors"), width);
}

std::vector<std::uint32_t> GltfFile::wholes(const Field& index, std::size_t width) {
    return read<std::uint32_t>(follow(index, "accessors"), width);
}

std::optional<std::string> data_of(const Field& uri) {
    const std::string text = uri.text();
    if (!text.starts_with("data:")) return std::nullopt;
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) uri.refuse("is a data URI with no data");
    const std::string data = percent_decoded(std::string_view(text).substr(comma + 1));
    return text.substr(0, comma).ends_with(";base64") ? base64_decoded(data, uri) : data;
}

std::string path_of(const Field& uri) {
    const std::string text = uri.text();
    if (text.empty()) uri.refuse("is missing");
    if (text.find("://") != std::string::npos)
        uri.refuse(fmt("is \"{}\"; it must be a path from the model's folder", text));
    return percent_decoded(text);
}

const char* type_name(std::size_t width) {
    constexpr std::array names{"SCALAR", "VEC2", "VEC3", "VEC4"};
    return width == 16 ? "MAT4" : names.at(width - 1);
}

} // namespace molt::models
