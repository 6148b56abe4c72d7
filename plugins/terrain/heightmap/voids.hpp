// Fills the voids of a raster as a membrane stretched across them would: each cell becomes the mean of its
// neighbours. A copy at half the resolution gives the first guess, so the time is linear in the cells.
#pragma once

#include "gis/drape.hpp"

namespace cardo::heightmap {

/// Each cell is the mean of those of its four that are not void.
inline gis::Cells halved(gis::Cells& cells) {
  gis::Cells sums{(cells.columns + 1) / 2, (cells.rows + 1) / 2};
  gis::Cells counts = sums;
  for (int row = 0; row < cells.rows; ++row) {
    for (int column = 0; column < cells.columns; ++column) {
      if (std::isnan(cells.at(column, row))) continue;
      sums.at(column / 2, row / 2) += cells.at(column, row);
      counts.at(column / 2, row / 2) += 1;
    }
  }
  std::ranges::transform(sums.values, counts.values, sums.values.begin(),
                         [](float sum, float count) { return count > 0 ? sum / count : NAN; });
  return sums;
}

/// False if there is nothing but voids.
inline bool fill_voids(gis::Cells& cells) {
  constexpr int sweeps = 40;
  std::vector<std::pair<int, int>> voids;
  for (int row = 0; row < cells.rows; ++row) {
    for (int column = 0; column < cells.columns; ++column) {
      if (std::isnan(cells.at(column, row))) voids.emplace_back(column, row);
    }
  }
  if (voids.size() == cells.values.size()) return false;
  if (voids.empty()) return true;

  gis::Cells coarse = halved(cells);
  fill_voids(coarse);
  for (const auto& [column, row] : voids) cells.at(column, row) = coarse.at(column / 2, row / 2);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const auto& [column, row] : voids) {
      const float across =
          cells.at(std::max(column - 1, 0), row) + cells.at(std::min(column + 1, cells.columns - 1), row);
      const float along =
          cells.at(column, std::max(row - 1, 0)) + cells.at(column, std::min(row + 1, cells.rows - 1));
      cells.at(column, row) = (across + along) / 4;
    }
  }
  return true;
}

}  // namespace cardo::heightmap
