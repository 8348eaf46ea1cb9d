#pragma once

// What web/player/gpu.ts provides, beyond Emscripten's own WebGPU calls.

#include "core/page_import.h"
#include "gpu/webgpu_api.h"

// A text is from `malloc`, for the caller to free, and null if there is none.

/// Waits, if the browser can, until all that was made since the last call has been judged.
MOLT_PAGE_IMPORT(gpu_take_verdict) char* page_take_verdict();
MOLT_PAGE_IMPORT(gpu_take_late_refusal) bool page_take_late_refusal();
MOLT_PAGE_IMPORT(gpu_take_late_error) char* page_take_late_error();

/// The page holds the next frame back while the sum of these is above 0.
MOLT_PAGE_IMPORT(gpu_count_downloads) int page_count_downloads(int change);
/// Until that sum is 0, if the browser can wait.
MOLT_PAGE_IMPORT(gpu_wait_for_downloads) void page_wait_for_downloads();

/// For the next sampler, since Emscripten leaves it out.
MOLT_PAGE_IMPORT(gpu_set_anisotropy) void page_set_anisotropy(int samples);
MOLT_PAGE_IMPORT(gpu_retire_buffer) void page_retire_buffer(WGPUBuffer buffer);
MOLT_PAGE_IMPORT(gpu_retire_texture) void page_retire_texture(WGPUTexture texture);
/// Of the kind that has this place in `ObjectCounts`.
MOLT_PAGE_IMPORT(gpu_count_objects) int page_count_objects(int kind);

MOLT_PAGE_IMPORT(gpu_canvas_is_bgra) bool page_canvas_is_bgra();
MOLT_PAGE_IMPORT(gpu_resize_canvas) void page_resize_canvas(int width, int height);
/// Null if the canvas has none to give.
MOLT_PAGE_IMPORT(gpu_canvas_texture) WGPUTexture page_canvas_texture();
