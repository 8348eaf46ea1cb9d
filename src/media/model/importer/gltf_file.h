#pragma once

#include "media/model.h"

#include <nlohmann/json_fwd.hpp>

#include <map>
#include <memory>
#include <optional>

namespace molt::models {

using Json = nlohmann::json;

/// A place in a glTF's JSON, where there may be nothing. Asked for what it doesn't hold, it throws an `Error`
/// that says where it is.
class Field {
public:
    Field(const Json* value, std::string place) : value_(value), place_(std::move(place)) {}

    explicit operator bool() const { return value_ != nullptr; }
    [[nodiscard]] const std::string& place() const { return place_; }
    [[nodiscard]] const Json& json() const;

    [[nodiscard]] Field operator[](const std::string& key) const;
    [[nodiscard]] Field at(std::size_t index) const;
    /// Of a list. Nothing counts as an empty one.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::vector<Field> items() const;

    /// From 0 to 2³² - 1.
    [[nodiscard]] std::size_t whole() const;
    [[nodiscard]] std::size_t whole_or(std::size_t otherwise) const { return value_ ? whole() : otherwise; }
    [[nodiscard]] float number() const;
    /// A list of exactly `count`.
    [[nodiscard]] std::vector<float> numbers(std::size_t count) const;
    /// Nothing counts as "".
    [[nodiscard]] std::string text() const;
    /// This as an index into `list`.
    [[nodiscard]] std::size_t index_in(const Field& list) const;

    /// Throws "<place> <problem>".
    [[noreturn]] void refuse(std::string_view problem) const;

private:
    const Json* value_;
    std::string place_;
};

/// A .gltf or .glb, whose buffers are read when first needed.
class GltfFile {
public:
    GltfFile(std::string content, ReadFile read_file);
    ~GltfFile();

    [[nodiscard]] Field operator[](const std::string& key) const;
    /// The element of the top-level `list` that `index` refers to.
    [[nodiscard]] Field follow(const Field& index, const std::string& list) const;

    /// The bytes of the buffer view that `index` refers to.
    [[nodiscard]] std::string_view view(const Field& index);
    /// The numbers of the accessor that `index` refers to, whose elements must each have `width` of them.
    [[nodiscard]] std::vector<float> floats(const Field& index, std::size_t width);
    /// The same for an accessor of unsigned integers.
    [[nodiscard]] std::vector<std::uint32_t> wholes(const Field& index, std::size_t width);

private:
    [[nodiscard]] std::string_view buffer(const Field& index);
    template <class T>
    [[nodiscard]] std::vector<T> read(const Field& accessor, std::size_t width);

    std::string content_;
    ReadFile read_file_;
    std::unique_ptr<Json> json_;
    std::optional<std::string_view> binary_chunk_;
    std::map<std::size_t, std::string> buffers_;
};

/// What a data URI holds, or nothing for another kind.
[[nodiscard]] std::optional<std::string> data_of(const Field& uri);
[[nodiscard]] std::string path_of(const Field& uri);

/// glTF's name for an element of `width` numbers.
[[nodiscard]] const char* type_name(std::size_t width);

enum ComponentType { Int8 = 5120, Uint8 = 5121, Int16 = 5122, Uint16 = 5123, Uint32 = 5125, Float32 = 5126 };

} // namespace molt::models
