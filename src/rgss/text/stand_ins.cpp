#include "rgss/text/stand_ins.h"

#include "draw/text/characters.h"

#include <glib.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace molt::rgss {
namespace {

using Widths = std::array<short, 95>;

constexpr Widths arial{278,  278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
                       556,  556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
                       1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
                       667,  778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
                       333,  556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
                       556,  556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584};

constexpr Widths verdana{352,  394, 459, 818, 636, 1076, 727, 269, 454, 454, 636, 818, 364, 454, 364, 454,
                         636,  636, 636, 636, 636, 636,  636, 636, 636, 636, 454, 454, 818, 818, 818, 545,
                         1000, 684, 686, 698, 771, 632,  575, 775, 751, 421, 455, 693, 557, 843, 748, 787,
                         603,  787, 695, 684, 616, 732,  684, 989, 685, 615, 685, 454, 454, 454, 818, 636,
                         636,  601, 623, 521, 623, 596,  352, 623, 633, 274, 344, 592, 274, 973, 633, 607,
                         623,  623, 427, 521, 394, 633,  592, 818, 592, 592, 525, 635, 454, 635, 818};

constexpr std::span<const short> fixed;

constexpr std::string_view japanese = "あ", korean = "가", chinese = "中";

constexpr std::string_view fixed_japanese = "Noto Sans Mono CJK JP", sans_japanese = "Noto Sans CJK JP",
                           sans_korean = "Noto Sans CJK KR";

constexpr std::array stand_ins{
    StandIn{"Arial", "Liberation Sans,Arimo,Nimbus Sans", 0.905, 1.117, 0, arial},
    StandIn{"Verdana", "DejaVu Sans", 1.005, 1.215, 0, verdana},
    StandIn{"Tahoma", "", 1, 1.207, 0, arial, 0.98},
    StandIn{"Times New Roman", "Liberation Serif,Tinos,Nimbus Roman", 0.891, 1.107, 0, arial, 0.91},
    StandIn{"Courier New", "Liberation Mono,Cousine", 0.833, 1.133, 0.6},
    StandIn{"VL Gothic,VL ゴシック", fixed_japanese, 1, 1.27, 0.5, fixed, 1, japanese},
    StandIn{"VL PGothic,VL Pゴシック", sans_japanese, 1, 1.27, 0, arial, 1, japanese},
    StandIn{"UmePlus Gothic,MS Gothic,ＭＳ ゴシック,MS Mincho,ＭＳ 明朝", fixed_japanese, 0.859, 1, 0.5,
            fixed, 1, japanese},
    StandIn{"UmePlus P Gothic,MS PGothic,ＭＳ Ｐゴシック,MS UI Gothic,MS PMincho,ＭＳ Ｐ明朝", sans_japanese,
            0.859, 1, 0, arial, 0.9, japanese},
    StandIn{"Meiryo,メイリオ", sans_japanese, 1.06, 1.5, 0, verdana, 0.97, japanese},
    StandIn{"SimHei,黑体,SimSun,宋体,NSimSun,新宋体,KaiTi,楷体,楷体_GB2312,FangSong,仿宋,YouYuan,幼圆",
            "Noto Sans Mono CJK SC", 0.859, 1, 0.5, fixed, 1, chinese},
    StandIn{"MingLiU,細明體,PMingLiU,新細明體,DFKai-SB,標楷體", "Noto Sans Mono CJK TC", 0.8, 1, 0.5, fixed,
            1, chinese},
    StandIn{"Microsoft YaHei,微软雅黑,Microsoft JhengHei,微軟正黑體", "Noto Sans CJK SC", 1.058, 1.32, 0,
            arial, 1.05, chinese},
    StandIn{"GulimChe,굴림체,DotumChe,돋움체,BatangChe,바탕체", "Noto Sans Mono CJK KR", 0.858, 1, 0.5, fixed,
            1, korean},
    StandIn{"Gulim,굴림,Dotum,돋움,Batang,바탕", sans_korean, 0.858, 1, 0, arial, 1, korean},
    StandIn{"Malgun Gothic,맑은 고딕", sans_korean, 1.088, 1.33, 0, arial, 1, korean},
};

} // namespace

std::optional<double> StandIn::advance(char32_t character) const {
    if (character >= ' ' && character <= '~')
        return widths.empty() ? pitch : widths[character - ' '] * narrowing / 1000;
    // East Asian fonts give a whole square to marks such as … and →.
    constexpr char32_t first_mark = 0x2010, last_mark = 0x2bff;
    if (pitch > 0 && !script.empty() && character >= first_mark && character <= last_mark &&
        g_unichar_iswide_cjk(character))
        return 1;
    constexpr char32_t first_half_width = 0xff61;
    if (narrowing < 1 && script == japanese && is_kana(character) && character < first_half_width)
        return narrowing;
    return std::nullopt;
}

const StandIn* find_stand_in(std::string_view name) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    for (const StandIn& stand_in : stand_ins)
        for (const auto known : std::views::split(stand_in.names, ','))
            if (std::ranges::equal(known, name, {}, lower, lower)) return &stand_in;
    return nullptr;
}

} // namespace molt::rgss
