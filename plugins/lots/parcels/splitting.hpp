#pragma once

#include <cardo/random.hpp>

#include "lots/parcels/survey.hpp"

namespace cardo::parcels {

/// The lots that fill a block. Nothing if it is oversized, or its inset fails.
std::optional<std::vector<Lot>> fill_block(const Survey& survey, const Block& block, Random draws);

}  // namespace cardo::parcels
