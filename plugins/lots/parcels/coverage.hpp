#pragma once

#include <cardo/city.hpp>

namespace cardo::parcels {

/// Makes the lots a coverage: neighbours get the same corners all along their common border, so that they
/// neither overlap nor part there. No border moves by more than a few millimetres, and no new point is made.
void share_corners(std::span<Lot> lots);

}  // namespace cardo::parcels
