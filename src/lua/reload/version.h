#pragma once

#include "lua/reload/bytecode.h"
#include "lua/reload/outline.h"

#include <optional>

namespace molt::lua {

/// Which function of which version a closure or a frame is of. It rides in the function's `source`
/// after a zero byte, where error messages don't show it.
struct Tag {
    std::uint32_t version = 0, function = 0;

    friend auto operator<=>(const Tag&, const Tag&) = default;

    /// `info` needs lua_getinfo's "S".
    [[nodiscard]] static std::optional<Tag> of(const lua_Debug& info);
    [[nodiscard]] static std::optional<Tag> of(lua_State* L, int closure);
};

/// One saved state of a script, compiled so that its functions can be told apart and made one by one.
class Version {
public:
    struct Function : FunctionText {
        const Proto* proto = nullptr;
        std::vector<std::size_t> children; ///< Less the probes.
        std::uint64_t text_hash = 0;
        /// Of what it does. Unlike the text, this changes with a `<const>` that was folded into it.
        std::uint64_t code_hash = 0;
        /// For each upvalue, the key of the file-level local that it is, or "".
        std::vector<std::string> file_locals;

        /// For messages: "function 'Enemy.update'", or "the function".
        [[nodiscard]] std::string title() const;
    };

    /// Throws a `ScriptError` for a syntax error.
    Version(lua_State* L, std::uint32_t number, std::string file, std::string source);
    Version(const Version&) = delete;
    Version& operator=(const Version&) = delete;

    /// Pushes the main chunk. Its upvalue `keeper_name` is for the caller to set.
    void push_chunk(lua_State* L) const;

    /// Whether `word` is a string or a name in the top level's code; or with `anywhere`, in any function's.
    [[nodiscard]] bool mentions(std::string_view word, bool anywhere) const;

    const std::uint32_t id;
    const std::string path, text;
    std::vector<Function> functions; ///< The main chunk, then the rest in the order that they start.

private:
    std::size_t add(Proto& proto, std::vector<FunctionText>& texts);
    void find_file_locals();
    void inherit_file_locals(const Function& parent);

    Proto main_;
    std::string chunk_;
};

/// "file: name" from the key of a file-level local, which goes on to tell it from those that it shadows.
[[nodiscard]] std::string_view local_label(std::string_view key);

} // namespace molt::lua
