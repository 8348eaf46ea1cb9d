#pragma once

#include "api/gfx.h"
#include "draw/curves.h"

namespace molt::api {

void declare_curves(auto& api) {
    api.module("gfx");
    api.acts("ellipse(x, y, radius_x, radius_y, color, opacity)", "Fills an ellipse round x, y.",
             [](Engine& e, float x, float y, float radius_x, float radius_y, MaybeColor color,
                MaybeFloat opacity) {
                 fill_ellipse(canvas(e), {x, y}, {radius_x, radius_y}, paint(color, opacity));
             });
    api.acts("ellipse_outline(x, y, radius_x, radius_y, thickness, color, opacity)",
             "Draws a border just inside an ellipse.",
             [](Engine& e, float x, float y, float radius_x, float radius_y, MaybeFloat thickness,
                MaybeColor color, MaybeFloat opacity) {
                 outline_ellipse(canvas(e), {x, y}, {radius_x, radius_y}, thickness.value_or(1),
                                 paint(color, opacity));
             });
    api.acts("pie(x, y, radius, start_angle, end_angle, color, opacity)",
             "Fills the slice of a circle between two angles, in radians clockwise from the right.",
             [](Engine& e, float x, float y, float radius, double from, double to, MaybeColor color,
                MaybeFloat opacity) {
                 fill_sector(canvas(e), {{x, y}, radius, from, to}, paint(color, opacity));
             });
    api.acts("arc(x, y, radius, start_angle, end_angle, thickness, color, opacity)",
             "Draws the part of a circle's outline between two angles, in radians clockwise from the right.",
             [](Engine& e, float x, float y, float radius, double from, double to, MaybeFloat thickness,
                MaybeColor color, MaybeFloat opacity) {
                 draw_arc(canvas(e), {{x, y}, radius, from, to}, thickness.value_or(1),
                          paint(color, opacity));
             });
}

} // namespace molt::api
