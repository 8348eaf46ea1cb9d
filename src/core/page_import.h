#pragma once

/// Declares a function that the page provides, in the web build. web/player/ has it under the same name.
/// Only numbers and pointers can cross, and a 64-bit integer is a BigInt on the other side.
///
///     MOLT_PAGE_IMPORT(log_line) void page_log_line(const char* text, std::size_t size);
///
/// Write it outside any unnamed namespace: a function with internal linkage can't be imported.
#define MOLT_PAGE_IMPORT(name) extern "C" __attribute__((import_module("molt"), import_name(#name)))

/// Defines a function that the page calls, as `name` among the instance's exports.
///
///     MOLT_PAGE_EXPORT(molt_frame) void molt_frame(double seconds) { ... }
#define MOLT_PAGE_EXPORT(name) extern "C" __attribute__((used, export_name(#name)))
