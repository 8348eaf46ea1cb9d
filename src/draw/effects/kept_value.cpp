#include "draw/effects/kept_value.h"

#include "core/error.h"
#include "draw/passes/services.h"

namespace molt {
namespace {

using Kind = Value::Kind;

/// Tables that share their parts can stand for far more values than they take memory.
constexpr std::size_t most_values = 100'000;

template <class T>
void recognise(Value value, const void*& tag, Handle<void>& handle) {
    const Handle<T> found = value.handle<T>();
    if (!found) return;
    tag = &class_tag<T>;
    handle = {found.index, found.generation};
}

} // namespace

KeptValue::KeptValue(GpuServices& gpu, Value value) : gpu_(gpu) {
    if (value) add(value, "");
    count_holds(1);
}

KeptValue::~KeptValue() {
    count_holds(-1);
}

Value KeptValue::get() const {
    return nodes_.empty() ? Value() : Value{this};
}

int KeptValue::add(Value value, std::string_view name) {
    if (nodes_.size() == most_values) fail("\"bind\" can have {} values in it; use a buffer", most_values);
    const std::size_t index = nodes_.size();
    nodes_.emplace_back();
    Node made{.kind = value.kind(), .name = std::string(name), .description = value.describe()};
    if (made.kind == Kind::Record) {
        value.each_field(
            [&](std::string_view key, Value field) { made.children.push_back(add(field, key)); });
    } else if (made.kind == Kind::String) {
        made.string = value.string();
    } else if (made.kind == Kind::Other) {
        recognise<Image>(value, made.tag, made.handle);
        recognise<Sampler>(value, made.tag, made.handle);
        recognise<NamedBuffer>(value, made.tag, made.handle);
    } else {
        if (made.kind == Kind::List)
            value.each_item([&](std::size_t, Value item) { made.children.push_back(add(item, "")); });
        made.numbers.resize(made.kind == Kind::List || made.kind == Kind::Vector ? value.length() : 1);
        made.numbers.resize(value.numbers(made.numbers));
    }
    nodes_[index] = std::move(made);
    return static_cast<int>(index);
}

void KeptValue::count_holds(int change) const {
    const auto count = [&](Resource* resource) {
        if (resource) resource->holds += change;
    };
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const Value value{this, nullptr, static_cast<int>(i)};
        count(gpu_.images.find(value.handle<Image>()));
        count(gpu_.samplers.find(value.handle<Sampler>()));
        count(gpu_.buffers.find(value.handle<NamedBuffer>()));
    }
}

Kind KeptValue::first_kind(Value value) const {
    const std::vector<int>& items = node(value).children;
    return items.empty() ? Kind::Nil : kind({this, nullptr, items[0]});
}

std::size_t KeptValue::length(Value value) const {
    const Node& of = node(value);
    return of.kind == Kind::List ? of.children.size() : of.kind == Kind::Vector ? of.numbers.size() : 0;
}

std::size_t KeptValue::numbers(Value value, std::span<double> out) const {
    const std::vector<double>& all = node(value).numbers;
    if (all.size() > out.size()) return 0;
    std::ranges::copy(all, out.begin());
    return all.size();
}

Handle<void> KeptValue::handle(Value value, const void* tag) const {
    return node(value).tag == tag ? node(value).handle : Handle<void>();
}

void KeptValue::each_field(Value value, Value::FieldVisit visit) const {
    for (const int slot : node(value).children) {
        const Value field{this, nullptr, slot};
        visit(node(field).name, field);
    }
}

void KeptValue::each_item(Value value, Value::ItemVisit visit) const {
    const std::vector<int>& items = node(value).children;
    for (std::size_t i = 0; i < items.size(); ++i) visit(i, {this, nullptr, items[i]});
}

} // namespace molt
