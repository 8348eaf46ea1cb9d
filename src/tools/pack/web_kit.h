#pragma once

#include "tools/pack/item.h"

namespace molt::tools {

/// The engines, player, page and licences that sites are made of, as scripts/build-web has left them in
/// lib/molt/web/.
class WebKit {
public:
    /// Throws if there is none, or a part of it is missing.
    WebKit();

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    /// Gzipped WebAssembly. The full engine adds rigid bodies and the heavier decoders to the lean one.
    [[nodiscard]] Item engine(bool full) const;
    /// Emscripten's script, gzipped, which serves both engines.
    [[nodiscard]] Item engine_script() const;
    [[nodiscard]] Item player() const;
    /// The text of index.html, with its blanks.
    [[nodiscard]] std::string page() const;
    /// By their paths in a site.
    [[nodiscard]] Items licences() const;

private:
    std::filesystem::path folder_;
};

} // namespace molt::tools
