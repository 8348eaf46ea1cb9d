#pragma once

// Drawing through an effect, in place of a painter's own drawing. Each effect must have been started.

#include "core/geometry.h"
#include "gpu/render_state.h"
#include "rgss/object.h"

namespace molt::rgss {

class Bitmap;
class Effect;
class Painter;
struct Look;
struct Mesh;

/// What an effect on a sprite takes as its picture.
struct SpritePicture {
    const Ptr<Bitmap>& bitmap;
    PixelRect source;
    bool mirror = false; ///< Whether the frames that it is drawn onto are flipped.
};

/// `Painter::draw_framed`, for some rows of a sprite's picture.
void shade_sprite(Painter& painter, Effect& effect, const SpritePicture& picture, PixelRect rows,
                  const Affine& frame, const Look& look);

/// `bitmap` may be null.
void shade_mesh(Painter& painter, Effect& effect, const Ptr<Bitmap>& bitmap, const Mesh& mesh,
                gpu::Blend blend);

// In these two, the picture is what `body` draws with the painter that it is given.

/// The picture is `area`, which the painter's transform then places.
void shade_area(Painter& painter, Effect& effect, PixelRect area, FunctionRef<void(Painter&)> body);
/// The picture is all of the target, with the painter's transform already applied.
void shade_target(Painter& painter, Effect& effect, FunctionRef<void(Painter&)> body);

} // namespace molt::rgss
