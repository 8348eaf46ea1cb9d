#pragma once

namespace molt {

/// A game's 3D nodes, and what they are made of.
class Space {};

} // namespace molt
