#pragma once

#include <cardo/context.hpp>

#include "roads/subdivision/works.hpp"

namespace cardo::subdivision {

/// Divides the land between the roads so far into districts by arterials, and each district into blocks.
void divide_land(const Settings& settings, const Site& site, const Demand& demand, RoadBuilder& roads,
                 Works& works, Context& context, Random draws);

}  // namespace cardo::subdivision
