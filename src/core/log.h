#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace molt {

/// Molt's own messages, as opposed to a game's `print`. They go to stderr unless given another sink.
class Log {
public:
    enum class Level { Info, Warning, Error };
    using Sink = std::function<void(Level, std::string_view)>;

    Log();
    explicit Log(Sink sink) : sink_(std::move(sink)) {}

    void write(Level level, std::string_view message) const { sink_(level, message); }
    void info(std::string_view message) const { write(Level::Info, message); }
    void warn(std::string_view message) const { write(Level::Warning, message); }
    void error(std::string_view message) const { write(Level::Error, message); }

private:
    Sink sink_;
};

} // namespace molt
