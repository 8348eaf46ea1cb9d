#include "gpu/shaders/glsl/dialect.h"

#include "core/error.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/tokens.h"

#include <array>
#include <set>

namespace molt::gpu::glsl {

// Shadertoy shows every pixel as opaque, and its shaders leave anything in alpha.
const std::string_view shadertoy_main =
    "layout(location = 0) out vec4 molt_color; void main() { vec4 molt_image = vec4(0); "
    "vec2 molt_at = gl_FragCoord.xy; mainImage(molt_image, molt_at); molt_color = vec4(molt_image.rgb, 1); "
    "}\n";
const std::string_view shadertoy_defines = "#define HW_PERFORMANCE 1\n";

namespace {

constexpr std::string_view renamed_prefix = "molt_renamed_";

/// Keywords that are ordinary names in other versions. As keywords they always have a word after them.
constexpr std::string_view later_keywords =
    "active buffer coherent common filter half input output partition patch precise resource restrict sample "
    "sampler samplerShadow shared subroutine texture1D texture2D texture3D textureCube textureBuffer";
/// Built-in functions that WebGL lacks, so that a shader from there may have its own.
constexpr std::string_view later_functions =
    "bitCount bitfieldExtract bitfieldInsert bitfieldReverse findLSB findMSB fma frexp ldexp max3 mid3 min3 "
    "noise1 noise2 noise3 noise4 packSnorm4x8 packUnorm4x8 unpackSnorm4x8 unpackUnorm4x8";
/// Functions of one argument that only the first WebGL lacks. A shader may replace them, or add overloads.
constexpr std::string_view replaceable_functions =
    "acosh asinh atanh cosh determinant inverse isinf isnan round roundEven sinh tanh transpose trunc";

constexpr std::string_view unfolded_functions = "acosh asinh atanh cosh determinant floatBitsToInt "
                                                "floatBitsToUint intBitsToFloat inverse sinh tanh transpose "
                                                "uintBitsToFloat";

constexpr std::array<std::string_view, 13> shadertoy_uniforms{
    "float iTime",           "float iTimeDelta",    "int iFrame",          "float iFrameRate",
    "vec4 iMouse",           "vec4 iDate",          "float iSampleRate",   "vec3 iChannelResolution[4]",
    "float iChannelTime[4]", "sampler2D iChannel0", "sampler2D iChannel1", "sampler2D iChannel2",
    "sampler2D iChannel3"};

/// "texture2DLodEXT" is now "textureLod". Gives "" for what is no such name.
std::string modern_sampling(std::string_view name) {
    for (const std::string_view old : {"texture1D", "texture2D", "texture3D", "textureCube"}) {
        if (!name.starts_with(old)) continue;
        const std::string_view kind = before(name.substr(old.size()), "EXT");
        if (kind.empty() || is_one_of(kind, "Lod Grad Proj ProjLod ProjGrad")) return fmt("texture{}", kind);
    }
    return "";
}

bool is_plain_type(std::string_view word) {
    return is_one_of(word,
                     "float int uint bool vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 "
                     "bvec4 mat2 mat3 mat4");
}

class Translator {
public:
    Translator(const ShaderText& text, Stage stage, bool shadertoy)
        : text_(text), tokens_(tokenize(text.text())), edits_(text.text(), tokens_), stage_(stage),
          shadertoy_(shadertoy) {}

    ShaderText run() {
        std::size_t first = 0;
        while (at(first) == "#") // #extension NAME : BEHAVIOUR
            first = std::min(first + 5, last());
        for (std::size_t i = first; i < last(); i = is_bracket(i) ? after_bracket(i) : i + 1)
            if (is_word(i) && is_word(i + 1) && at(i + 2) == "(") add_function(i + 1);
        for (std::size_t i = first; i < last(); ++i)
            if (is_word(i)) rename(i);
        for (std::size_t i = first; i < last(); i = is_bracket(i) ? after_bracket(i) : i + 1) {
            if (at(i) == "layout" && at(i + 1) == "(") layout(i + 1);
            if (at(i) == "const") constant(i);
            if (at(i) == "uniform") uniform(i);
            if (shadertoy_ && at(i) == "{" && at(i - 1) == ")") zero_locals(i);
        }
        edits_[first].insert(0, prelude());
        return text_.edited(edits_.result());
    }

private:
    [[nodiscard]] std::size_t last() const { return tokens_.size() - 1; }
    /// Out of range either way is the `End`.
    [[nodiscard]] const Token& at(std::size_t i) const {
        spend(1, i);
        return tokens_[std::min(i, last())];
    }
    /// Some steps scan on from each keyword. That is quick in any GLSL that makes sense, where statements
    /// end.
    void spend(std::size_t steps, std::size_t i) const {
        constexpr std::size_t steps_anyway = 1 << 20, steps_a_token = 100;
        steps_ += steps;
        if (steps_ > steps_anyway + steps_a_token * tokens_.size())
            text_.fail_at(tokens_[std::min(i, last())].text, "this declaration is too long, or never ends");
    }
    [[nodiscard]] bool is_word(std::size_t i) const { return at(i).kind == Token::Kind::Word; }
    [[nodiscard]] bool is_bracket(std::size_t i) const { return is_one_of(at(i).text, "( [ {"); }
    [[nodiscard]] std::size_t after_bracket(std::size_t i) const {
        const std::size_t close = closing(tokens_, std::min(i, last()));
        spend(close - std::min(i, close), i);
        return std::min(close + 1, last());
    }

    /// The first of `symbols` from `i` on that is in no bracket.
    [[nodiscard]] std::size_t find(std::size_t i, std::string_view symbols) const {
        while (i < last() && !is_one_of(at(i).text, symbols)) i = is_bracket(i) ? after_bracket(i) : i + 1;
        return std::min(i, last());
    }

    void add_function(std::size_t name) {
        functions_.insert(at(name).text);
        std::size_t type = name + 2;
        while (is_one_of(at(type).text, "const in lowp mediump highp")) ++type;
        const bool like_builtin =
            is_one_of(at(type).text, "float vec2 vec3 vec4 mat2 mat3 mat4") && at(find(type, ", )")) == ")";
        if (is_one_of(at(name).text, later_functions) ||
            (like_builtin && is_one_of(at(name).text, replaceable_functions)))
            replaced_.insert(at(name).text);
    }

    void rename(std::size_t i) {
        const std::string_view word = at(i).text;
        const bool called = at(i + 1) == "(", own = functions_.contains(word);
        if (called && !own && !modern_sampling(word).empty()) {
            edits_[i] = modern_sampling(word);
        } else if ((word == "texture" && !called) || replaced_.contains(word) ||
                   (is_one_of(word, later_keywords) && !is_word(i + 1))) {
            edits_[i].insert(0, renamed_prefix);
        } else if (word == "attribute" || word == "varying") {
            edits_[i] = word == "varying" && stage_ == Stage::Vertex ? "out" : "in";
        } else if (word == "gl_FragColor" && !shadertoy_) {
            edits_[i] = output("0");
        } else if (word == "gl_FragData" && at(i + 2).kind == Token::Kind::Number && at(i + 3) == "]") {
            edits_[i] = output(at(i + 2).text);
            edits_[i + 1] = edits_[i + 2] = edits_[i + 3] = "";
        } else if (word == "gl_FragDepthEXT") {
            edits_[i] = "gl_FragDepth";
        } else if (word == "modf" && called && !own) {
            edits_[i].insert(0, renamed_prefix);
            for (const std::string_view type : {"float", "vec2", "vec3", "vec4"})
                prelude_.insert(
                    fmt("{0} {1}modf({0} x, out {0} whole) {{ whole = trunc(x); return x - whole; }}", type,
                        renamed_prefix));
        } else if (shadertoy_ && word == "iGlobalTime") { // its old name, unless the user has taken that
            if (at(i - 1) == "float" && at(i - 2) != "uniform") variables_.insert(word);
            if (!variables_.contains(word)) edits_[i] = "iTime";
        } else if (shadertoy_ && word == "gl_FragCoord") {
            edits_[i] = "molt_FragCoord";
        } else if (shadertoy_ && word == "dFdy" && called && after_bracket(i + 1) < last()) {
            edits_[i].insert(0, "(-"); // y runs the other way
            edits_[after_bracket(i + 1) - 1] += ")";
        }
    }

    std::string output(std::string_view location) {
        prelude_.insert(fmt("layout(location = {0}) out vec4 molt_FragData{0};", location));
        return fmt("molt_FragData{}", location);
    }

    /// WebGPU has no push constants, and no driver's own packing.
    void layout(std::size_t open) {
        for (std::size_t i = open, end = after_bracket(open); i < end; ++i)
            if (is_one_of(at(i).text, "push_constant shared packed")) edits_[i] = "std140";
    }

    /// glslang drops a uniform's initialiser. So `uniform T a = x;` becomes `T molt_initial_a = x; uniform T
    /// a;`.
    void uniform(std::size_t keyword) {
        const std::size_t end = find(keyword, "; {");
        if (at(end) == "{" && find(keyword, "= {") == end) return; // a block
        std::size_t name = keyword + 1;
        while (name < end && is_one_of(at(name).text, "lowp mediump highp")) ++name;
        const std::size_t type = name++;
        while (at(name) == "[") name = after_bracket(name);
        if (shadertoy_ && at(name) == "iResolution" &&
            at(name + 1) == ";") { // the prelude has to have it first
            for (std::size_t i = keyword; i <= name; ++i) edits_[i].clear();
            return;
        }
        const std::string type_text = joined(type, name);
        std::string moved;
        for (std::size_t next = 0; is_word(name); name = next + 1) {
            next = find(name, ", ;");
            uniforms_.insert(edits_[name]);
            if (const std::size_t equals = find(name, "= , ;"); at(equals) == "=") {
                const std::string variable = fmt("{}{}", initial_prefix, edits_[name]);
                spend(type_text.size(), name);
                moved += fmt("{} {} {}; ", type_text, variable, joined(name + 1, next));
                for (std::size_t i = type; i < equals; ++i)
                    if (at(i) == "[" && at(i + 1) == "]" && edits_[i] == "[")
                        edits_[i] += variable + ".length()";
                for (std::size_t i = equals; i < next; ++i) edits_[i].clear();
            }
            if (at(next) != ",") break;
        }
        std::size_t start = keyword;
        while (start > 0 && at(start - 1) != ";" && at(start - 1) != "}" && at(start - 5) != "#") --start;
        edits_[start].insert(0, moved);
    }

    /// naga takes no constant that is made from a specialisation constant, so the user's code gets a variable
    /// with its value. A constant that browsers can work out and glslang can't becomes a variable too.
    void constant(std::size_t keyword) {
        const std::size_t equals = find(keyword, "= ; {"), end = find(equals, "; {");
        if (at(equals) != "=" || at(end) != ";") return;
        if (at(keyword - 4) == "constant_id") {
            edits_[end] +=
                fmt(" {} = {}{};", joined(keyword + 1, equals), renamed_prefix, edits_[equals - 1]);
            variables_.insert(at(equals - 1).text);
            edits_[equals - 1].insert(0, renamed_prefix);
            return;
        }
        const auto varies = [&](const Token& token) {
            return variables_.contains(token.text) || is_one_of(token.text, unfolded_functions);
        };
        if (std::ranges::none_of(std::span(tokens_).subspan(equals, end - equals), varies)) return;
        edits_[keyword].clear();
        for (std::size_t i = equals; at(i) == "="; i = find(i + 1, "= ;")) {
            std::size_t name = i - 1;
            while (name > keyword && (!is_word(name) || at(name - 1) == "[")) --name;
            variables_.insert(at(name).text);
        }
    }

    /// The tokens as they now are, on one line.
    std::string joined(std::size_t from, std::size_t to) {
        std::string text;
        for (std::size_t i = from; i < std::min(to, last()); ++i) {
            const std::string_view previous = at(i - 1).text;
            if (i > from && previous.data() + previous.size() != at(i).text.data()) text += ' ';
            text += edits_[i];
        }
        return text;
    }

    /// Browsers zero a variable each time its declaration is reached, and `for (float i; i++ < 9.;)` counts
    /// on it. naga does so once for each call.
    void zero_locals(std::size_t open) {
        for (std::size_t i = open, end = after_bracket(open); i < end; ++i) {
            if (at(i) == "struct") i = after_bracket(find(i, "{"));
            if (!is_plain_type(at(i).text) || !is_word(i + 1) || at(i + 2) == "(") continue;
            for (std::size_t name = i + 1; is_word(name); ++name) {
                if (at(name + 1) == "," || at(name + 1) == ";") edits_[name] += fmt(" = {}(0)", at(i).text);
                name = find(name, ", ; ) }");
                if (at(name) != ",") break;
            }
        }
    }

    [[nodiscard]] std::string prelude() const {
        std::string text;
        for (const std::string& declaration : prelude_) text += declaration;
        if (!shadertoy_) return text;
        for (const std::string_view declaration : shadertoy_uniforms)
            if (!uniforms_.contains(before(after(declaration, " "), "[")))
                text += fmt("uniform {}; ", declaration);
        return text + "uniform vec3 iResolution; "
                      "vec4 molt_FragCoord = vec4(gl_FragCoord.x, iResolution.y - gl_FragCoord.y, "
                      "gl_FragCoord.zw); ";
    }

    const ShaderText& text_;
    std::vector<Token> tokens_;
    TokenEdits edits_;
    Stage stage_;
    bool shadertoy_;
    mutable std::size_t steps_ = 0;
    std::set<std::string_view> functions_, uniforms_; ///< That the user declares.
    std::set<std::string_view> variables_;            ///< Globals that are no constants or uniforms.
    std::set<std::string_view> replaced_;             ///< Built-in functions that the user has written again.
    std::set<std::string> prelude_;
};

} // namespace

ShaderText to_vulkan(const ShaderText& text, Stage stage, bool shadertoy) {
    return Translator(text, stage, shadertoy).run();
}

std::string users_name(std::string_view text) {
    std::string name;
    for (; contains(text, renamed_prefix); text = after(text, renamed_prefix))
        name += before(text, renamed_prefix);
    return name.append(text);
}

} // namespace molt::gpu::glsl
