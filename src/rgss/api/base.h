#pragma once

#include "rgss/api/classes.h"

namespace molt::rgss {

void declare_base(auto& api) {
    api.template methods_of<Disposable>();
    api.acts("dispose()", "Frees it. After that, its other methods raise RGSSError.",
             [](Runtime&, const Ptr<Disposable>& self) { self->dispose(); });
    api.reads("disposed?() -> disposed", "Whether it has been freed.",
              [](Runtime&, const Ptr<Disposable>& self) { return self->disposed(); });

    api.module("Molt::Native");
    api.reads("version() -> version", "", [](Runtime& r) { return r.version(); });
    api.acts("warn_once(message)", "", [](Runtime& r, const std::string& message) { r.warn_once(message); });
}

} // namespace molt::rgss
