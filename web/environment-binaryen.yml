# The optimiser of the web build. Emscripten's package insists on an older one, which lacks flags that it passes.
name: molt-binaryen
channels:
  - conda-forge
dependencies:
  - binaryen=121
  - libdeflate=1.25 # its gzip files are 4% smaller than zlib's
