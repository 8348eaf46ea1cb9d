#include "rgss/text/typefaces.h"

#include "rgss/files/paths.h"
#include "rgss/text/stand_ins.h"

#include <cctype>

namespace molt::rgss {
namespace {

/// Past either, every letter is forgotten.
constexpr std::size_t most_typefaces = 512, most_bytes_each = 16 << 20;

bool is_font_file(std::string name) {
    for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return name.ends_with(".ttf") || name.ends_with(".otf") || name.ends_with(".ttc");
}

} // namespace

Typefaces::Typefaces(Runtime& runtime)
    : catalog_(runtime.log()), default_(*find_stand_in(runtime.part<FontDefaults>().family)) {
    auto& paths = runtime.part<Paths>();
    for (const std::string& name : paths.list("Fonts")) try {
            if (!is_font_file(name)) continue;
            if (auto file = paths.read("Fonts/" + name, Paths::Use::Exact))
                catalog_.add(std::move(file->bytes));
        } catch (const Error& error) {
            runtime.warn_once(fmt("Fonts/{} is left out: {}", name, std::string_view(error.what())));
        }
}

bool Typefaces::has(std::string_view name) {
    return find_stand_in(name) || catalog_.find(name, false, false);
}

Typeface& Typefaces::of(const Font& font) {
    const Font::Style& style = font.style;
    key_ = {static_cast<char>(style.size.value), static_cast<char>(style.bold),
            static_cast<char>(style.italic)};
    for (const std::string& name : style.name.value.items) key_.append(name).push_back('\0');
    const auto known = typefaces_.find(key_);
    if (known != typefaces_.end() && known->second.bytes() < most_bytes_each) return known->second;
    if (known != typefaces_.end() || typefaces_.size() == most_typefaces) typefaces_.clear();
    return typefaces_.try_emplace(key_, catalog_, style, default_).first->second;
}

} // namespace molt::rgss
