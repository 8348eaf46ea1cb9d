file(GLOB sources ${lua_SOURCE}/src/*.c)
list(FILTER sources EXCLUDE REGEX "/luac?\\.c$") # its programs

# Lua's string library takes some sizes from the platform, where 32 bits would give a script other results than
# the native build does. So it is compiled from a copy with these changes.
file(READ ${lua_SOURCE}/src/lstrlib.c strings)
function(molt_change_strings old new)
    string(FIND "${strings}" "${old}" found)
    if(found EQUAL -1)
        message(FATAL_ERROR "Lua's lstrlib.c no longer has \"${old}\"")
    endif()
    string(REPLACE "${old}" "${new}" strings "${strings}")
    set(strings "${strings}" PARENT_SCOPE)
endfunction()
molt_change_strings("sizeof(long)" 8) # string.pack's l and L
molt_change_strings("sizeof(size_t)" 8) # its T and s
# A position past 2^32 would wrap round, and 2^32 itself would read before the string.
molt_change_strings("return (size_t)pos;" "return pos > (lua_Integer)len ? len + 2 : (size_t)pos;")
file(WRITE ${PROJECT_BINARY_DIR}/lstrlib.new "${strings}")
file(COPY_FILE ${PROJECT_BINARY_DIR}/lstrlib.new ${PROJECT_BINARY_DIR}/lstrlib.c ONLY_IF_DIFFERENT)
list(TRANSFORM sources REPLACE ".*/lstrlib\\.c$" ${PROJECT_BINARY_DIR}/lstrlib.c)

# For speed, not size: games spend their time here.
molt_library_from_source(lua AS deps::lua SOURCES ${sources} INCLUDE src OPTIONS -O2)
