#include "core/error.h"
#include "media/model/importer/gltf_file.h"

#include <nlohmann/json.hpp>

namespace molt::models {

const Json& Field::json() const {
    if (!value_) refuse("is missing");
    return *value_;
}

Field Field::operator[](const std::string& key) const {
    if (value_ && !value_->is_object()) refuse("must be an object");
    const bool there = value_ && value_->contains(key) && !value_->at(key).is_null();
    return {there ? &value_->at(key) : nullptr, place_.empty() ? key : fmt("{}.{}", place_, key)};
}

Field Field::at(std::size_t index) const {
    return {index < size() ? &value_->at(index) : nullptr, fmt("{}[{}]", place_, index)};
}

std::size_t Field::size() const {
    if (value_ && !value_->is_array()) refuse("must be a list");
    return value_ ? value_->size() : 0;
}

std::vector<Field> Field::items() const {
    std::vector<Field> items;
    items.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) items.push_back(at(i));
    return items;
}

std::size_t Field::whole() const {
    const double value = json().is_number() ? json().get<double>() : -1;
    if (value < 0 || value > UINT32_MAX || value != std::floor(value))
        refuse(fmt("must be a whole number from 0 to {}", UINT32_MAX));
    return static_cast<std::size_t>(value);
}

float Field::number() const {
    if (!json().is_number()) refuse("must be a number");
    if (std::abs(json().get<double>()) > std::numeric_limits<float>::max()) refuse("is too large");
    return json().get<float>();
}

std::vector<float> Field::numbers(std::size_t count) const {
    if (size() != count) refuse(fmt("must be a list of {} numbers", count));
    std::vector<float> numbers;
    for (const Field& item : items()) numbers.push_back(item.number());
    return numbers;
}

std::string Field::text() const {
    if (value_ && !value_->is_string()) refuse("must be a string");
    return value_ ? value_->get<std::string>() : "";
}

std::size_t Field::index_in(const Field& list) const {
    if (whole() >= list.size()) refuse(fmt("is {}, but there is no {}[{}]", whole(), list.place(), whole()));
    return whole();
}

void Field::refuse(std::string_view problem) const {
    fail("{} {}", place_, problem);
}

} // namespace molt::models
