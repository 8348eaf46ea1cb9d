#include "rgss/files/text.h"

#include "core/utf8.h"

#include <algorithm>
#include <array>
#include <glib.h>
#include <limits>
#include <memory>

namespace molt::rgss {
namespace {

using Owned = std::unique_ptr<gchar, decltype([](gchar* text) { g_free(text); })>;

// Nearly all Korean text is also valid as GBK, and much Chinese as CP949. What tells them apart is whether
// the characters are ones that people write.
constexpr std::string_view common_hangul = "가각간갈감갑강같개거건걸검것게겨격견결경계고곡곤골곳공과관광괴교"
                                           "구국군굴궁권귀규그극근글금급기긴길김까깨꽃꾸꿈끝"
                                           "나난날남낭내냥너널네녀년념노녹논놀농뇌누눈뉴느는늘능늑니님다닥단"
                                           "달담답당대더던데도독돈돌동되된될두둠뒤드득든들등"
                                           "디따때또뜻라락란람랑래략량러런럼레렉렌려력련렬령로록론롤롭료룡루"
                                           "류르른를름리린릴림립링마막만많말망맞매맨머먹멀메"
                                           "면멸명모목몬몸못몽묘무문물므미민밀및바박반받발밤밥방배백버번벌범"
                                           "법베벽변별병보복본볼봄봉부북분불붉브블비빈빛빠사"
                                           "산살삼상새색생샘서석선설섬성세셔션소속손송쇼수숙순술숨숲쉬슈스슬"
                                           "습승시식신실심십싶싸써쓰씨아악안않알암앙앞애액야"
                                           "약양어억언얼엄업없었엔에엘여역연열염였영예옛오옥온올와완왔왕외요"
                                           "욕용우운울움웃웅워원월웨위유육윤으은을음응의이익"
                                           "인일읽잃임입있잊자작잔잘잠장재쟁저적전절점접정제져조족존좀종좋죄"
                                           "주죽준줄중쥐즈즌즐증지직진질집짓징짜째쪽차착찬참"
                                           "창찾채책처척천철첫청체초촌총최추축춘출춤충츠치친칠침카칸캐커컬케"
                                           "코콘쿠퀘큐크큰클키킬킹타탄탈탐탑태택터테텔토통퇴"
                                           "투튜트특티틴팀파판팔패퍼페편평포폭폰표푸풀품풍퓨프플피픽필하학한"
                                           "할함합항해했행향허헌험헤혁현혈협형혜호혹혼홀홍화"
                                           "확환활황회획효후훈휴흐흑흔흥희히힘";
constexpr std::string_view common_hanzi =
    "一七三上下不与世东两个中为主丽之乐九也书了事二于云五些亡产京人什今从他代以仙们件任会传但位体何作你使侠信"
    "做像儿元"
    "光入全八公六兰关兵其内再冒写军冰冷几出刀分列初利别到制前剑力加动勇包北化十千半华单南博卡即历原去又友双反"
    "发变口古"
    "只可史号合同名后向君吧听启和品咒唯啊器四回因国图土圣在地场城域堂境士声处复夏外多夜大天太失头奇女她好如妖"
    "姬子字学"
    "宝宫家寻对封将小少尔就局屋山岛工己市布帝带常平年并幻幽序应度开异式当录形影很得御心忆念怪思恋恶情想意成我"
    "战所手才"
    "打把探接故救敌教数文斗斯新方旅无日时明星春是暗曲更最月有期望末本机杀村来林果校梦森正此步武死残比毕民气水"
    "永江没法"
    "波流浪海深混游火灭灵点炼然爱版物特狂狼猫王现理生用由界白百的皇看真着知石破神祭福离种秘空穿立章第等篇精紫"
    "红约纪终"
    "经结绝给编缘罗美老者而能自色花英草莉落蓝血行表被西要见角言记试话语说谁谜起超路身转轮边过迷还这进远逃通造"
    "道遗那部"
    "都里重野金银镜长门间问阳险随难雄雨雪青面页风飞馆马骑高鬼魂魔鸟黄黑龙";

/// What a character of these bytes costs, in bits: how surprising it would be in a game's title.
using Cost = int (*)(unsigned code, std::string_view character);

bool in_rows(unsigned code, unsigned first, unsigned last) {
    return code >> 8 >= first && code >> 8 <= last && (code & 0xff) >= 0xa1;
}

int japanese_cost(unsigned code, std::string_view) {
    if (code < 0x100) return 10; // half-width kana
    if (code < 0x8400) return 8; // punctuation and kana
    if (code >= 0x889f && code <= 0x9872) return 13;
    return code < 0xeb00 ? 18 : 24;
}

int chinese_cost(unsigned code, std::string_view character) {
    if (common_hanzi.find(character) != std::string_view::npos || in_rows(code, 0xa1, 0xa3)) return 10;
    return in_rows(code, 0xb0, 0xd7) ? 13 : in_rows(code, 0xa4, 0xf7) ? 17 : 19;
}

int korean_cost(unsigned code, std::string_view character) {
    if (common_hangul.find(character) != std::string_view::npos) return 9;
    return in_rows(code, 0xa1, 0xa3) ? 11 : in_rows(code, 0xb0, 0xc8) ? 15 : 20;
}

int total_cost(std::string_view bytes, const char* page, Cost cost) {
    const std::optional<std::string> text = convert_text(bytes, page, "UTF-8");
    if (!text) return std::numeric_limits<int>::max();
    int total = 0;
    for (std::size_t at = 0, read = 0; at < text->size() && read < bytes.size();) {
        const std::size_t start = at;
        const char32_t c = next_character(*text, at);
        unsigned code = static_cast<unsigned char>(bytes[read++]);
        if (code < 0x80) {
            total += 4;
            continue;
        }
        const bool single = cost == nullptr || (c >= 0xff61 && c <= 0xff9f) || code == 0x80;
        if (!single && read < bytes.size()) code = code << 8 | static_cast<unsigned char>(bytes[read++]);
        // An accented letter mostly stands among plain ones.
        const bool among_letters = (start > 0 && g_ascii_isalpha((*text)[start - 1])) ||
                                   (at < text->size() && g_ascii_isalpha((*text)[at]));
        total += cost ? cost(code, std::string_view(*text).substr(start, at - start))
                 : among_letters && (c >= 0xc0 && c <= 0xff) ? 7
                 : among_letters                             ? 11
                                                             : 14;
    }
    return total;
}

} // namespace

bool is_ascii(std::string_view bytes) {
    return std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
}

bool is_utf8(std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t start = at;
        if (next_character(bytes, at) == replacement_character && bytes.substr(start, at - start) != "\uFFFD")
            return false;
    }
    return true;
}

std::optional<std::string> convert_text(std::string_view bytes, const char* from, const char* to) {
    if (bytes.empty()) return "";
    gsize written = 0;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the length
    const Owned text(g_convert(bytes.data(), std::ssize(bytes), to, from, nullptr, &written, nullptr));
    return text ? std::optional(std::string(text.get(), written)) : std::nullopt;
}

const char* guess_code_page(std::string_view bytes) {
    if (is_utf8(bytes)) return "UTF-8";
    constexpr std::array<std::pair<const char*, Cost>, 4> pages{
        {{"CP932", japanese_cost}, {"CP936", chinese_cost}, {"CP949", korean_cost}, {"CP1252", nullptr}}};
    const char* best = "ISO-8859-1"; // which takes any bytes
    int least = std::numeric_limits<int>::max();
    for (const auto& [page, cost] : pages)
        if (const int total = total_cost(bytes, page, cost); total < least) {
            least = total;
            best = page;
        }
    return best;
}

std::string legible(std::string_view bytes) {
    if (is_utf8(bytes)) return std::string(bytes);
    return convert_text(bytes, guess_code_page(bytes), "UTF-8").value_or("");
}

std::string folded(std::string_view name) {
    if (const std::size_t last = name.find_last_not_of(". "); last != std::string_view::npos)
        name = name.substr(0, last + 1);
    std::string text = legible(name);
    if (is_ascii(text)) {
        std::ranges::transform(text, text.begin(), g_ascii_tolower);
        return text;
    }
    const Owned lower(g_utf8_casefold(text.c_str(), -1));
    const Owned normal(g_utf8_normalize(lower.get(), -1, G_NORMALIZE_NFD));
    return normal ? normal.get() : text;
}

} // namespace molt::rgss
