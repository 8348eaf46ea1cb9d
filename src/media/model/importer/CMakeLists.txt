# The program that holds assimp; ../run_importer.h says why it is one.
add_executable(molt_models
    assimp.cpp convert_material.cpp convert_mesh.cpp convert_scene.cpp gltf.cpp gltf_field.cpp gltf_file.cpp
    gltf_materials.cpp gltf_plain.cpp main.cpp)
target_link_libraries(molt_models PRIVATE molt_model_messages PkgConfig::assimp glm::glm-header-only nlohmann_json::nlohmann_json)
set_target_properties(molt_models PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
molt_set_options(molt_models)
