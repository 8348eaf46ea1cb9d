#pragma once

// The calls and fields of one Haxe type.

#include "api/schema.h"

namespace molt::tools::externs {

/// What needs no conversion is declared as the engine's own member, and so costs what it does in Lua. The
/// rest is an inline wrapper round a hidden one.
class Members {
public:
    /// `owner` is the Haxe type.
    Members(const api::Schema& schema, std::string owner);

    void add_call(const api::Function& call, bool is_static);
    void add_field(const api::Variable& field, bool is_static);
    /// Of a component, or of a vector.
    void add_constructor(const api::Function& maker);
    void add_operation(const api::Operation& operation);

    /// What the game sees.
    [[nodiscard]] const std::string& shown() const { return shown_; }
    /// The engine's members that the wrappers use.
    [[nodiscard]] const std::string& hidden() const { return hidden_; }

private:
    [[nodiscard]] bool is_table(const api::Type& type) const;
    [[nodiscard]] std::string to_engine(const api::Type& type, const std::string& value) const;
    [[nodiscard]] std::string from_engine(const api::Type& type, const std::string& value) const;
    [[nodiscard]] std::string returning(const api::Function& call, const std::string& invocation) const;
    /// Declares it, and returns how a wrapper names it.
    std::string hide(const api::Function& call, std::size_t parameters, bool is_static);
    void show(std::string_view doc, std::string_view declaration, std::string_view body = {});

    const api::Schema& schema_;
    std::string owner_;
    /// An abstract, as operators need, all of whose members are wrappers.
    bool is_vector_;
    std::string shown_, hidden_;
};

} // namespace molt::tools::externs
