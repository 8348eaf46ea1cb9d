// In a browser, web/player/slang.ts stands in for slangc, and answers in its forms.

#include "core/error.h"
#include "core/page_import.h"
#include "core/page_text.h"
#include "gpu/shaders/slang/slangc.h"

/// Adds to the sources of the next compilation.
MOLT_PAGE_IMPORT(slang_add_file)
void page_slang_add_file(const char* path, std::size_t path_size, const char* text, std::size_t text_size);
/// Returns slangc's status, or -1 if there is no compiler, with the reason in `messages`. It sets the three
/// strings, for the caller to free.
MOLT_PAGE_IMPORT(slang_compile)
int page_slang_compile(const char* path, std::size_t path_size, char** wgsl, char** messages,
                       char** reflection);

namespace molt::gpu::slang {

std::filesystem::path find_slangc() {
    fail("a browser has no slangc");
}

Output run_slangc(const Sources& sources, std::chrono::milliseconds /*limit*/) {
    for (const auto& [path, text] : sources.files)
        page_slang_add_file(path.data(), path.size(), text.data(), text.size());
    char *wgsl = nullptr, *messages = nullptr, *reflection = nullptr;
    const int status =
        page_slang_compile(sources.main.data(), sources.main.size(), &wgsl, &messages, &reflection);
    Output output{status, take_page_text(wgsl), take_page_text(messages), take_page_text(reflection)};
    if (status < 0) fail("{}", output.messages);
    return output;
}

} // namespace molt::gpu::slang
