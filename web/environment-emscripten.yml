# The compiler of the web build. It brings a Clang and a Python of its own, so it can't share the native environment.
name: molt-emscripten
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - clang=21.1.8
  - nodejs=26.10.0
  - python=3.14.8
