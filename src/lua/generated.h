#pragma once

// Lua that a compiler made from files in another language. Comments in it say where each part came from:
//
//     --!molt:generated           the first line
//     --!molt:edited src/Main.hx  next, one for each file that was saved since the text before
//     --[[@12 src/Main.hx]]       at the start of a line: what follows, in this function, is from there
//
// A text that is a line that starts with `--!molt:failed`, and then a message, stands for one that could not
// be made.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace molt::lua {

struct Proto;

inline constexpr std::string_view generated_header = "--!molt:generated\n", edited_header = "--!molt:edited ",
                                  failed_header = "--!molt:failed", mark_opening = "--[[@";
/// Stands for the file of generated code that has no origin. Such code has no lines either.
inline constexpr std::string_view library_name = "[haxe-library]";

/// The label of a function that only wraps an expression or a `try`, and is called where it stands.
inline constexpr std::string_view wrapper_label = "()";

struct Origin {
    std::string_view file;
    int line = 0;
};

/// By the last mark up to that line of `text`. None if it isn't generated, or has no such mark.
[[nodiscard]] std::optional<Origin> origin_of_line(std::string_view text, int line);

/// Gives the functions of `chunk`, which was compiled from the generated `text`, the files and lines of their
/// origins. Lua itself then names those in errors and tracebacks.
void trace_to_origins(Proto& chunk, std::string_view text);

/// The files whose saves led to `text`, which is at `path`: only that one, unless it is generated.
[[nodiscard]] std::vector<std::string> edited_files(const std::string& path, std::string_view text);

} // namespace molt::lua
