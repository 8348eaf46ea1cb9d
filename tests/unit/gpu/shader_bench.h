#pragma once

#include "../files/scratch.h"
#include "files/files.h"
#include "gpu/device.h"
#include "gpu/shaders/compiler.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

/// A game's folder, and a compiler on a real device.
class ShaderBench {
public:
    using Texts = std::vector<std::pair<std::string, std::string>>;

    ShaderBench() { files_.mount(folder / "."); }

    /// Writes the files, and compiles the first `count` of them together.
    molt::gpu::ShaderCode compile(const Texts& texts, std::size_t count = 1) {
        std::vector<std::string> paths;
        for (const auto& [path, text] : texts) {
            folder.write(path, text);
            if (paths.size() < count) paths.push_back(path);
        }
        asked_for.clear();
        return molt::gpu::ShaderCompiler(files_).compile(device(), paths, asked_for);
    }

    molt::gpu::ShaderCode compile(const std::string& path, const std::string& text) {
        return compile(Texts{{path, text}});
    }

    std::string error(const Texts& texts, std::size_t count = 1) {
        return error_of([&] { compile(texts, count); });
    }

    std::string error(const std::string& path, const std::string& text) { return error(Texts{{path, text}}); }

    Scratch folder;
    std::set<std::string> asked_for;

private:
    /// Never closed: the driver may be gone by the time that statics are destroyed.
    static molt::gpu::Device& device() {
        static auto* shared = new molt::gpu::Device(choose_adapter(molt::gpu::Backend::Vulkan, nullptr));
        return *shared;
    }

    molt::Files files_;
};

inline const molt::gpu::Binding& binding(const molt::gpu::ShaderCode& code, std::string_view name) {
    const auto found = std::ranges::find(code.bindings, name, &molt::gpu::Binding::name);
    INFO("the binding \"" << name << '"');
    REQUIRE(found != code.bindings.end());
    return *found;
}

/// "{a@0 f1, b?@16 [2/16 f3], m@48 f3x3/16}96": each offset after @, each stride after /, and a struct's size
/// last. An optional member has a question mark.
inline std::string layout(const molt::gpu::DataType& type) {
    using Kind = molt::gpu::DataType::Kind;
    if (type.kind == Kind::Array)
        return molt::fmt("[{}/{} {}]", type.count, type.stride, layout(type.members[0].type));
    const char scalar = "fiuh"[static_cast<int>(type.scalar)];
    if (type.kind == Kind::Numbers)
        return type.columns == 1 ? molt::fmt("{}{}", scalar, type.rows)
                                 : molt::fmt("{}{}x{}/{}", scalar, type.columns, type.rows, type.stride);
    std::string text;
    for (const molt::gpu::Member& member : type.members)
        text += molt::fmt("{}{}{}@{} {}", text.empty() ? "" : ", ", member.name, member.optional ? "?" : "",
                          member.offset, layout(member.type));
    return molt::fmt("{{{}}}{}", text, type.size);
}

/// "position@0 f3, id@1 u1".
inline std::string listed(const std::vector<molt::gpu::Varying>& varyings) {
    std::string text;
    for (const molt::gpu::Varying& each : varyings)
        text += molt::fmt("{}{}@{} {}{}", text.empty() ? "" : ", ", each.name, each.location,
                          "fiuh"[static_cast<int>(each.scalar)], each.components);
    return text;
}

using Names = std::set<std::string>;

/// The bindings that an entry point uses.
inline Names used(const molt::gpu::ShaderCode& code, std::size_t entry = 0) {
    Names names;
    for (const std::size_t index : code.entry_points.at(entry).bindings)
        names.insert(code.bindings[index].name);
    return names;
}
