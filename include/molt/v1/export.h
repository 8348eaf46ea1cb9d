#pragma once

#ifdef _WIN32
#ifdef MOLT_EXPORTS
#define MOLT_API __declspec(dllexport)
#else
#define MOLT_API __declspec(dllimport)
#endif
#else
#define MOLT_API __attribute__((visibility("default")))
#endif
