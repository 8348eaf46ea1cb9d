target_sources(molt_draw PRIVATE channels.cpp inputs.cpp kept_value.cpp painter.cpp pictures.cpp stages.cpp)
