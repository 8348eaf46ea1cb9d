#include "lua/survey.h"

#include "core/error.h"
#include "lua/compile.h"
#include "lua/tokens.h"

#include <memory>

namespace molt::lua {

Survey survey(std::string_view path, std::string_view bytes) {
    const std::string text = script_text(bytes);
    const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
    if (!state) throw std::bad_alloc();
    compile(state.get(), path, text);

    Survey found;
    const std::vector<Token> tokens = tokenize(text);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const std::string_view last = tokens[i - 1].text, earlier = i > 1 ? tokens[i - 2].text : "";
        if (token.kind == Token::Kind::Word && last == ".")
            found.fields.push_back({fmt("{}.{}", earlier, token.text), token.line});
        if (token.kind != Token::Kind::String || token.text.starts_with('[')) continue;
        const std::string literal(token.text.substr(1, token.text.size() - 2));
        found.strings.push_back({literal, token.line});
        if (last == "[") found.fields.push_back({fmt("{}.{}", earlier, literal), token.line});
        if (last == "require" || (last == "(" && earlier == "require"))
            found.required.push_back({literal, token.line});
    }
    return found;
}

} // namespace molt::lua
