// Fixes the map of a config that gives no origin, from the files that it names.
#pragma once

#include "host/config.hpp"

namespace cardo {

/// After the boundary, the first of these stages in which a plugin offers an extent decides.
inline constexpr std::array framing_kinds{Kind::roads, Kind::density, Kind::terrain};

/// The config's map with the data's origin and, unless it is `sized`, the data's size. A file that cannot be
/// read is added to `problems`, a boundary's at `map_place`.
Map frame(const Config& config, bool sized, const Location& map_place, Problems& problems);

}  // namespace cardo
