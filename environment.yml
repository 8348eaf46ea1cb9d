# Everything that builds, tests and lints Molt. The scripts install it, and install it anew after an edit.
name: molt
channels:
  - conda-forge
dependencies:
  # Build
  - cxx-compiler=2.0.0
  - gxx=15.3.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - pkg-config=0.29.2
  - patchelf=0.19.2
  # Window and GPU
  - sdl3=3.4.18
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4.357.0
  - mesa-lavapipe=26.2.3
  # The terminal
  - ncurses=6.6
  # Shaders and 3D
  - glslang=16.6.0
  - spirv-tools=2026.4
  - glm=1.0.3
  - assimp=6.0.5
  - pip=26.2.1 # installs slangc
  # Rigid bodies and sound
  - jolt-physics=5.5.0
  - libsndfile=1.2.2
  - fluidsynth=2.5.3
  # Scripts, files and flags
  - lua=5.5.0
  - ruby=3.4.2
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  - libzip=1.12.1
  - zlib=1.3.2
  # Text
  - freetype=2.14.3
  - harfbuzz=14.6.0
  - font-ttf-ibm-plex-sans=1.1.0
  - font-ttf-source-code-pro=2.038
  # Images
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  - giflib=6.1.3
  - libwebp=1.6.0
  - librsvg=2.62.4
  # Named by the pkg-config files of the libraries above
  - expat=2.8.5
  - libxml2-devel=2.15.4
  - glib=2.90.0
  - xorg-xorgproto=2025.1
  - liblzma-devel=5.8.3
  # Tests and linters
  - catch2=3.16.0
  - python=3.14.8
  - pytest=9.1.1
  - pytest-xdist=3.8.0
  - pillow=12.3.0
  - clang-tools=22.1.0
  - clang-22=22.1.0 # has the built-in headers that clang-tidy needs
  - lua-language-server=3.17.1
  - stylua=2.5.2
  - shellcheck=0.11.0
  - ruff=0.16.9
