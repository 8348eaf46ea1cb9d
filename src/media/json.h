#pragma once

#include <cstdint>
#include <string_view>

namespace molt {

/// Receives a JSON document piece by piece, in file order, so that a script VM builds its own values.
class JsonReader {
public:
    virtual ~JsonReader() = default;

    virtual void null() = 0;
    virtual void boolean(bool value) = 0;
    virtual void integer(std::int64_t value) = 0;
    virtual void number(double value) = 0;
    virtual void string(std::string_view value) = 0;
    virtual void begin_array() = 0;
    virtual void begin_object() = 0;
    virtual void key(std::string_view name) = 0;
    /// Ends the innermost array or object.
    virtual void end() = 0;
};

inline constexpr int max_json_depth = 200;

/// Reads a JSON file's bytes. A fault throws an `Error` that starts `name:line:`.
void read_json(std::string_view bytes, std::string_view name, JsonReader& reader);

} // namespace molt
