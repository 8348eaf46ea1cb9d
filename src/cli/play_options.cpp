#include "cli/play_options.h"

#include "core/install.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "media/image.h"

namespace molt::cli {
namespace {

bool has_driver(gpu::Backend backend) try {
    std::ignore = gpu::choose_adapter(backend, nullptr);
    return true;
} catch (const Error&) {
    return false;
}

} // namespace

EngineOptions engine_options(const PlayOptions& options, const Log& log) {
    EngineOptions engine = options.engine;
    engine.make_host = [&options, log](HostKind kind, const Settings& settings) {
        HostOptions host = options.host;
        // A pack is without the fallback driver, and a server may have none of its own.
        if (kind == HostKind::Headless && packed_folder() && options.capture.empty() &&
            !has_driver(options.engine.backend.value_or(settings.backend))) {
            log.warn("found no graphics driver, so the game runs without rendering its frames");
            host.rendered = false;
        }
        return make_host(kind, host, settings);
    };
    if (options.capture_frame) engine.last_frame = options.capture_frame;
    return engine;
}

void save_capture(Engine& engine, const PlayOptions& options) {
    if (options.capture.empty()) return;
    if (options.capture_frame && engine.now().frame < *options.capture_frame)
        fail("the game ended at frame {}, so there is no frame {} to capture", engine.now().frame,
             *options.capture_frame);
    write_file(to_path(options.capture), encode_png(engine.capture()));
}

} // namespace molt::cli
