#pragma once

#include <cardo/city.hpp>

namespace cardo {

/// The boxes of the lots, indexed by lot.
inline BoxGrid lot_grid(const Lots& lots) {
  std::vector<Box> boxes;
  boxes.reserve(lots.size());
  for (const Lot& lot : lots) boxes.push_back(bounds(lot.shape));
  return BoxGrid(std::move(boxes));
}

}  // namespace cardo
