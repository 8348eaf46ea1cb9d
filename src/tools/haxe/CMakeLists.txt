target_sources(molt_tools PRIVATE build.cpp compiler.cpp messages.cpp project.cpp sources.cpp temporaries.cpp)

# The build tree has the library where an installation does.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/molt)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/haxe ${PROJECT_BINARY_DIR}/share/molt/haxe SYMBOLIC)
