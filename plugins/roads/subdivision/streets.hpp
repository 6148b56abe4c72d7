#pragma once

#include "roads/subdivision/tract.hpp"
#include "roads/subdivision/works.hpp"

namespace cardo::subdivision {

/// Divides one district into blocks.
void lay_streets(Tract district, const Character& character, const Demand& demand, Works& works);

}  // namespace cardo::subdivision
