#pragma once

// What an RPG Maker game's scripts can call, as plain data.

#include <bitset>
#include <string>
#include <vector>

namespace molt::tools::rgss_api {

/// A bit each for XP, VX and VX Ace.
using Versions = std::bitset<3>;

struct Parameter {
    std::string name,
        type; ///< A type is like "Bitmap | nil" or "Array<Integer>", and empty if it isn't known.
    bool optional = false;
    std::string usual; ///< Its default, as Ruby.

    friend bool operator==(const Parameter&, const Parameter&) = default;
};

/// One way to call a method.
struct Form {
    std::vector<Parameter> parameters;
    std::string result;

    friend bool operator==(const Form&, const Form&) = default;
};

struct Member {
    enum class Kind { Method, Attribute, Constant };

    Kind kind = Kind::Method;
    bool of_instances = false; ///< Or else of the class or module itself.
    std::string name, doc;
    std::vector<Form> forms;
    std::string type; ///< Of an attribute or a constant.
    bool writable = false;
    std::string takes; ///< What it can be set to.
    Versions versions;
};

/// A class or a module.
struct Scope {
    std::string name, doc;
    bool is_class = false;
    std::vector<std::pair<std::string, Versions>> parents;
    /// One that differs between versions is here once for each way that it is.
    std::vector<Member> members;
    Versions versions;

    void add(Member member, int version);
};

struct Listing {
    std::vector<Scope> scopes;
    /// Declarations with no doc, or whose signature doesn't fit their bodies.
    std::vector<std::string> faults;

    /// Notes that a version has a scope, which lasts until the next call. `parent` may be empty.
    Scope& open(std::string_view name, bool is_class, std::string_view parent, std::string_view doc,
                int version);
    /// Null if there is none.
    [[nodiscard]] const Scope* find(std::string_view name) const;
};

/// Adds what rgss/api/ declares for a version.
void add_declared(Listing& listing, int version);
/// Then adds what is written in Ruby, which `program`, a molt-rgss, is started to tell.
void add_written_in_ruby(Listing& listing, int version, const std::string& program);

// Each gives all of it.
[[nodiscard]] std::string as_text(const Listing& listing);
[[nodiscard]] std::string as_html(const Listing& listing);
[[nodiscard]] std::string as_json(const Listing& listing);

} // namespace molt::tools::rgss_api
