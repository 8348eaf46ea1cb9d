# The importer shares this.
molt_layer(model_messages SOURCES model/messages.cpp USES core LINKS glm::glm-header-only)

molt_layer(media
    SOURCES bmp.cpp gif.cpp image.cpp json.cpp png.cpp svg.cpp
            model/decode.cpp model/mend.cpp model/sample.cpp model/stored.cpp
            sound/containers.cpp sound/decode.cpp sound/loop_tags.cpp sound/mp3_frames.cpp
    USES core model_messages
    LINKS PkgConfig::libpng deps::gif nlohmann_json::nlohmann_json)
target_link_libraries(molt_media PUBLIC glm::glm-header-only)

if(EMSCRIPTEN)
    target_sources(molt_media PRIVATE browser/import_model.cpp browser/sound.cpp browser/svg.cpp browser/wav.cpp)
    target_link_libraries(molt_media PRIVATE PkgConfig::zlib deps::miniaudio)

    # An engine links one of these two.
    molt_layer(codecs_lean SOURCES browser/lean_codecs.cpp USES media)
    molt_layer(codecs_full
        SOURCES exif.cpp jpeg.cpp webp.cpp browser/flac.cpp browser/mp3.cpp browser/opus.cpp browser/vorbis.cpp
        USES media
        LINKS PkgConfig::libjpeg PkgConfig::libwebp deps::miniaudio deps::opus deps::vorbis)
    return()
endif()

target_sources(molt_media PRIVATE
    browser_formats.cpp exif.cpp jpeg.cpp modules.cpp webp.cpp model/import.cpp model/run_importer.cpp
    sound/midi.cpp sound/score.cpp)
target_link_libraries(molt_media PRIVATE SDL3::SDL3 PkgConfig::libjpeg PkgConfig::libwebp)

# librsvg and what it links weigh more than the rest of Molt, so only a game that shows an SVG loads them.
add_library(molt_svg MODULE svg_module.cpp)
target_link_libraries(molt_svg PRIVATE PkgConfig::librsvg)
set_target_properties(molt_svg PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
molt_set_options(molt_svg)

add_dependencies(molt_media molt_svg)
target_compile_definitions(molt_media PRIVATE MOLT_SVG_MODULE="$<TARGET_FILE_NAME:molt_svg>")

add_subdirectory(model/importer)
if(NOT MOLT_THREADS_ONLY)
    add_dependencies(molt_media molt_models)
endif()
target_compile_definitions(molt_media PRIVATE MOLT_MODEL_IMPORTER="$<TARGET_FILE_NAME:molt_models>")

# Likewise libsndfile and its codecs, for a game that plays a sound file.
add_library(molt_sound MODULE sound/module.cpp)
target_link_libraries(molt_sound PRIVATE PkgConfig::libsndfile)
set_target_properties(molt_sound PROPERTIES PREFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON)
molt_set_options(molt_sound)

add_dependencies(molt_media molt_sound)
set_property(SOURCE modules.cpp PROPERTY COMPILE_DEFINITIONS MOLT_SOUND_MODULE="$<TARGET_FILE_NAME:molt_sound>")

# And FluidSynth, for one that plays MIDI.
add_library(molt_midi MODULE sound/midi_module.cpp)
target_link_libraries(molt_midi PRIVATE deps::fluidsynth)
set_target_properties(molt_midi PROPERTIES PREFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON)
molt_set_options(molt_midi)

add_dependencies(molt_media molt_midi)
set_property(SOURCE sound/midi.cpp PROPERTY COMPILE_DEFINITIONS MOLT_MIDI_MODULE="$<TARGET_FILE_NAME:molt_midi>")
