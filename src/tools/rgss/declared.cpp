// The visitor that writes down what rgss/api/ declares.

#include "core/api.h"
#include "rgss/api/api.h"
#include "rgss/api/vocabulary.h"
#include "rgss/verbatim.h"
#include "rgss_declarations.h"
#include "tools/reference_page.h"
#include "tools/rgss/listing.h"
#include "tools/rgss/signature.h"

namespace molt::tools::rgss_api {
namespace {

enum class Way { In, Out };

template <class T>
std::string type_name(Way way);

template <class T>
struct Shape {
    static std::string name(Way way) {
        if constexpr (requires { rgss::Class<T>::name; }) return std::string(rgss::Class<T>::name);
        if (std::is_same_v<T, bool>) return "Boolean";
        if (std::is_integral_v<T>) return "Integer";
        if (std::is_floating_point_v<T>) return way == Way::In ? "Numeric" : "Float";
        if (std::is_same_v<T, std::string> || std::is_same_v<T, rgss::Bytes>) return "String";
        if (std::is_same_v<T, rgss::Strings>) return "String | Array<String>";
        if (std::is_same_v<T, rgss::Symbol>) return "Symbol";
        return std::is_same_v<T, std::monostate> || std::is_void_v<T> ? "nil" : "Object";
    }
};

template <class T>
struct Shape<rgss::Ptr<T>> {
    static std::string name(Way way) { return type_name<T>(way) + (way == Way::In ? " | nil" : ""); }
};

template <class T>
struct Shape<std::optional<T>> {
    static std::string name(Way way) { return type_name<T>(way) + (way == Way::In ? "" : " | nil"); }
};

template <class T>
struct Shape<rgss::Verbatim<T>> : Shape<T> {};

template <class T>
struct Shape<std::vector<T>> {
    static std::string name(Way way) { return "Array<" + type_name<T>(way) + ">"; }
};

template <class... T>
struct Shape<std::variant<T...>> {
    static std::string name(Way way) { return union_of({type_name<T>(way)...}); }
};

template <class... T>
struct Shape<std::tuple<T...>> {
    static std::string name(Way way) {
        return "[" + join(std::vector{type_name<T>(way)...}, ", ", std::identity()) + "]";
    }
};

template <class T>
std::string type_name(Way way) {
    return Shape<std::remove_cvref_t<T>>::name(way);
}

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

/// With no names yet, and with any object first.
template <class Result, class... T>
Form form_of(std::tuple<T...>*) {
    return {{Parameter{"", type_name<T>(Way::In), is_optional<T>}...}, type_name<Result>(Way::Out)};
}

template <class Body>
Form form_of() {
    using Signature = api::Signature<Body>;
    return form_of<typename Signature::Result>(static_cast<Signature::Parameters*>(nullptr));
}

class Describer {
public:
    Describer(Listing& listing, int version) : listing_(listing), version_(version) {}

    [[nodiscard]] int version() const { return version_; }

    void module(std::string_view name, std::string_view doc = {}) {
        scope_ = is_private(name) ? nullptr : &listing_.open(name, false, "", doc, version_);
        of_instances_ = false;
    }
    template <class T>
    void methods_of() {
        open<T>();
        of_instances_ = true;
    }
    template <class T>
    void functions_of() {
        open<T>();
        of_instances_ = false;
    }

    template <class... Bodies>
    void reads(std::string_view signature, std::string_view doc, Bodies...) {
        add_method(signature, doc, {form_of<Bodies>()...});
    }
    template <class... Bodies>
    void acts(std::string_view signature, std::string_view doc, Bodies...) {
        add_method(signature, doc, {form_of<Bodies>()...});
    }
    template <class Getter, class... Setter>
    void property(std::string_view name, std::string_view doc, Getter, Setter...) {
        add_attribute(name, doc, {form_of<Getter>(), form_of<Setter>()...});
    }
    template <class Body>
    void constant(std::string_view name, std::string_view doc, Body) {
        add({.kind = Member::Kind::Constant, .name = std::string(name), .type = form_of<Body>().result}, doc);
    }

private:
    static bool is_private(std::string_view name) { return name.starts_with("Molt::Native"); }

    template <class T>
    void open() {
        using Class = rgss::Class<T>;
        std::string_view parent;
        if constexpr (requires { typename Class::Parent; }) {
            open<typename Class::Parent>();
            parent = rgss::Class<typename Class::Parent>::name;
        }
        scope_ = is_private(Class::name) ? nullptr
                                         : &listing_.open(Class::name, true, parent, Class::doc, version_);
    }

    void add_method(std::string_view signature, std::string_view doc, std::vector<Form> forms) {
        if (!scope_) return;
        for (Form& form : forms)
            if (of_instances_ && !form.parameters.empty()) form.parameters.erase(form.parameters.begin());
        Member member{.of_instances = of_instances_,
                      .name = std::string(signature.substr(0, signature.find('(')))};
        if (const std::string misfit = name_parameters(forms, signature); !misfit.empty())
            note_fault(signature, misfit);
        member.forms = std::move(forms);
        add(std::move(member), doc);
    }

    void add_attribute(std::string_view name, std::string_view doc, const std::vector<Form>& forms) {
        Member member{Member::Kind::Attribute, of_instances_, std::string(name)};
        member.type = forms[0].result;
        member.writable = forms.size() > 1;
        if (member.writable) member.takes = forms[1].parameters.back().type;
        add(std::move(member), doc);
    }

    void add(Member member, std::string_view doc) {
        if (!scope_) return;
        if (doc.empty()) note_fault(member.name, "it has no doc");
        member.doc = doc;
        scope_->add(std::move(member), version_);
    }

    void note_fault(std::string_view what, std::string_view fault) {
        listing_.faults.push_back(fmt("RGSS{}, {}, {}: {}", version_, scope_->name, what, fault));
    }

    Listing& listing_;
    int version_;
    Scope* scope_ = nullptr; ///< Null for what is private.
    bool of_instances_ = false;
};

} // namespace

void add_declared(Listing& listing, int version) {
    Describer describer(listing, version);
    rgss::declare_all(describer);
}

} // namespace molt::tools::rgss_api
