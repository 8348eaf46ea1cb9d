file(GLOB sources ${lua_SOURCE}/src/*.c)
list(FILTER sources EXCLUDE REGEX "/luac?\\.c$") # its programs
# For speed, not size: games spend their time here.
molt_library_from_source(lua AS deps::lua SOURCES ${sources} INCLUDE src OPTIONS -O2)
