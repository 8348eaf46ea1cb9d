#pragma once

namespace molt {

class Passes;
class Sheet;

/// Takes back what has been recorded only to make the picture on `screen`, which nobody is going to see.
/// What lands in a game's own targets and buffers stays, since a later frame may use it.
void drop_picture(Passes& passes, const Sheet& screen);

} // namespace molt
