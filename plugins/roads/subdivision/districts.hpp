#pragma once

#include <cardo/context.hpp>

#include "roads/subdivision/tract.hpp"
#include "roads/subdivision/works.hpp"

namespace cardo::subdivision {

/// Divides the land between the roads so far by arterials, and returns the districts that they leave.
std::vector<Tract> lay_arterials(const Settings& settings, const Site& site, const Demand& demand, Works& works,
                                 Context& context, Random draws);

struct District {
  Tract tract;
  Character character;
};

/// Gives each district its axis and its character. They come back in order, from the most urban, which are
/// the first to take the grid, to the most suburban.
std::vector<District> plan_districts(std::vector<Tract> tracts, const Settings& settings, const Site& site,
                                     const Demand& demand, Random draws);

}  // namespace cardo::subdivision
