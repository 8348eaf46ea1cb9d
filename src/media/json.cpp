#include "media/json.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/utf8.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>
#include <utility>

namespace molt {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_mebibytes = 256;
constexpr std::string_view json_space = " \t\r\n";

std::string_view trim_end(std::string_view text) {
    return text.substr(0, text.find_last_not_of(json_space) + 1);
}

/// Whether `text` ends with a comma and then a closing bracket.
bool ends_with_trailing_comma(std::string_view text) {
    return (text.ends_with(']') || text.ends_with('}')) &&
           trim_end(text.substr(0, text.size() - 1)).ends_with(',');
}

/// A syntax error reads "[ID] parse error at PLACE: syntax error while parsing THING - CAUSE; last read:
/// 'TOKEN'; expected THING". The token can be any length, and need not be UTF-8.
std::string plain_cause(std::string message, const std::string& token) {
    const std::string last_read = "; last read: '" + token + "'";
    if (const std::size_t at = message.find(last_read); at != std::string::npos)
        message.erase(at, last_read.size());
    message.erase(0, message.find(": ") + 2);
    if (message.starts_with("syntax error")) message.erase(0, message.find(" - ") + 3);

    constexpr std::pair<std::string_view, std::string_view> rewordings[] = {
        {"invalid literal", "unexpected text"},
        {"'[', '{', or a literal", "a value"},
        {"; expected string literal", "; expected a key in double quotes"},
        {"string literal", "string"},
        {"number literal", "number"},
    };
    for (const auto& [theirs, ours] : rewordings)
        if (const std::size_t at = message.find(theirs); at != std::string::npos)
            message.replace(at, theirs.size(), ours);
    if (message == "unexpected text") message += "; a string needs double quotes";
    return message;
}

class Parser final : public Json::json_sax_t {
public:
    Parser(std::string text, std::string_view name, JsonReader& reader)
        : stream_(std::move(text)), name_(name), reader_(reader) {}

    void parse() {
        if (trim_end(stream_.view()).empty()) fail_after(0, "the file is empty");
        // nlohmann takes a zero byte for the end, and would ignore the rest.
        if (const std::size_t zero = stream_.view().find('\0'); zero != std::string_view::npos)
            fail_after(zero + 1, "unexpected zero byte; a JSON file is UTF-8 text");
        Json::sax_parse(stream_, this, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    }

    bool null() override {
        reader_.null();
        return true;
    }
    bool boolean(bool value) override {
        reader_.boolean(value);
        return true;
    }
    bool number_integer(std::int64_t value) override {
        reader_.integer(value);
        return true;
    }
    bool number_unsigned(std::uint64_t value) override {
        if (std::in_range<std::int64_t>(value)) return number_integer(static_cast<std::int64_t>(value));
        return number_float(static_cast<double>(value), {});
    }
    bool number_float(double value, const std::string& /*text*/) override {
        reader_.number(value);
        return true;
    }
    bool string(std::string& value) override {
        reader_.string(value);
        return true;
    }
    bool key(std::string& name) override {
        reader_.key(name);
        return true;
    }
    bool start_array(std::size_t /*count*/) override {
        descend();
        reader_.begin_array();
        return true;
    }
    bool start_object(std::size_t /*count*/) override {
        descend();
        reader_.begin_object();
        return true;
    }
    bool end_array() override {
        --depth_;
        reader_.end();
        return true;
    }
    bool end_object() override { return end_array(); }
    /// Only nlohmann's binary formats have these.
    bool binary(Json::binary_t& /*value*/) override { return false; }

    bool parse_error(std::size_t offset, const std::string& token, const Json::exception& error) override {
        constexpr int number_overflow = 406;
        if (error.id == number_overflow) fail_after(offset, "a number is too large");
        const std::string cause = plain_cause(error.what(), token);
        const bool extra_comma =
            cause.starts_with("unexpected '") && ends_with_trailing_comma(stream_.view().substr(0, offset));
        fail_after(offset, extra_comma ? "JSON allows no comma after the last item" : cause);
    }

private:
    void descend() {
        if (++depth_ > max_json_depth)
            fail_after(static_cast<std::size_t>(stream_.tellg()),
                       fmt("arrays and objects are nested more than {} deep", max_json_depth));
    }

    /// Blames the line of the last text in the first `offset` bytes.
    [[noreturn]] void fail_after(std::size_t offset, std::string_view cause) const {
        fail("{}:{}: {}", name_, 1 + std::ranges::count(trim_end(stream_.view().substr(0, offset)), '\n'),
             cause);
    }

    /// A stream can say how far the parser has read, which nlohmann tells only for its own errors.
    std::istringstream stream_;
    std::string_view name_;
    JsonReader& reader_;
    int depth_ = 0;
};

} // namespace

void read_json(std::string_view bytes, std::string_view name, JsonReader& reader) {
    if (bytes.size() > max_mebibytes << 20)
        fail("{}: a JSON file can have at most {} MiB", name, max_mebibytes);
    check_memory(bytes.size());
    Parser(decode_text_file(bytes), name, reader).parse();
}

} // namespace molt
