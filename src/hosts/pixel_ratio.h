#pragma once

namespace molt {

/// More costs fill rate and shows no more.
inline constexpr float max_default_pixel_ratio = 2;

} // namespace molt
