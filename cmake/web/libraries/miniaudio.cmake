# One header, which src/media/browser/dr_libs.h includes.
add_library(deps::miniaudio INTERFACE IMPORTED)
target_include_directories(deps::miniaudio INTERFACE ${miniaudio_SOURCE})
