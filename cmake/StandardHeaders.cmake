# The standard headers that most files include, which both builds precompile.

set(MOLT_STANDARD_HEADERS
    algorithm array atomic bit charconv chrono cmath cstdint cstring deque filesystem format functional limits list
    map memory memory_resource numbers numeric optional ranges set span stdexcept string string_view tuple
    unordered_map utility variant vector)
