target_sources(molt_draw PRIVATE geometry.cpp scene.cpp scene_renderer.cpp shadow_fit.cpp solids.cpp view.cpp)
