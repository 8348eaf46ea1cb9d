# The importer shares this.
molt_layer(model_messages SOURCES model/messages.cpp USES core LINKS glm::glm-header-only)

molt_layer(media
    SOURCES bmp.cpp exif.cpp gif.cpp image.cpp jpeg.cpp json.cpp png.cpp svg.cpp webp.cpp
            model/decode.cpp model/mend.cpp model/run_importer.cpp model/sample.cpp
            sound/containers.cpp sound/decode.cpp sound/loop_tags.cpp sound/midi.cpp sound/mp3_frames.cpp
            sound/score.cpp
    USES core model_messages
    LINKS SDL3::SDL3 PkgConfig::libpng PkgConfig::libjpeg PkgConfig::libwebp deps::gif
          nlohmann_json::nlohmann_json)
target_link_libraries(molt_media PUBLIC glm::glm-header-only)

# librsvg and what it links weigh more than the rest of Molt, so only a game that shows an SVG loads them.
add_library(molt_svg MODULE svg_module.cpp)
target_link_libraries(molt_svg PRIVATE PkgConfig::librsvg)
set_target_properties(molt_svg PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
molt_set_options(molt_svg)

add_dependencies(molt_media molt_svg)
target_compile_definitions(molt_media PRIVATE MOLT_SVG_MODULE="$<TARGET_FILE_NAME:molt_svg>")

add_subdirectory(model/importer)
add_dependencies(molt_media molt_models)
target_compile_definitions(molt_media PRIVATE MOLT_MODEL_IMPORTER="$<TARGET_FILE_NAME:molt_models>")

# Likewise libsndfile and its codecs, for a game that plays a sound file.
add_library(molt_sound MODULE sound/module.cpp)
target_link_libraries(molt_sound PRIVATE PkgConfig::libsndfile)
set_target_properties(molt_sound PROPERTIES PREFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON)
molt_set_options(molt_sound)

add_dependencies(molt_media molt_sound)
set_property(SOURCE sound/decode.cpp PROPERTY COMPILE_DEFINITIONS MOLT_SOUND_MODULE="$<TARGET_FILE_NAME:molt_sound>")

# And FluidSynth, for one that plays MIDI.
add_library(molt_midi MODULE sound/midi_module.cpp)
target_link_libraries(molt_midi PRIVATE deps::fluidsynth)
set_target_properties(molt_midi PROPERTIES PREFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON)
molt_set_options(molt_midi)

add_dependencies(molt_media molt_midi)
set_property(SOURCE sound/midi.cpp PROPERTY COMPILE_DEFINITIONS MOLT_MIDI_MODULE="$<TARGET_FILE_NAME:molt_midi>")
