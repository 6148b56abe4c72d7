#include "terrain/heightmap/sea.hpp"

namespace cardo::heightmap {
namespace {

constexpr double rounding = 1e-3;  // m

/// Calls `visit(index)` for the eight cells round one. Past the edge, the cell on it stands in.
template <class Visit>
void for_each_neighbour(const gis::Cells& cells, std::size_t index, Visit&& visit) {
  const auto column = static_cast<int>(index % cells.columns);
  const auto row = static_cast<int>(index / cells.columns);
  for (int i = 0; i < 9; ++i) {
    if (i == 4) continue;
    visit(cells.index(std::clamp(column - 1 + (i % 3), 0, cells.columns - 1),
                      std::clamp(row - 1 + (i / 3), 0, cells.rows - 1)));
  }
}

struct Patch {
  std::vector<std::size_t> cells{};
  std::vector<std::size_t> rim{};     ///< The cells round it, once for each of its own that they touch.
  std::vector<std::size_t> inside{};  ///< Its cells that do not touch the rim.
};

/// Calls `visit(patch)` for each connected group of cells whose values pass `belongs`.
template <class Belongs, class Visit>
void for_each_patch(const gis::Cells& cells, Belongs&& belongs, Visit&& visit) {
  std::vector<bool> seen(cells.values.size());
  for (std::size_t first = 0; first < seen.size(); ++first) {
    if (seen[first] || !belongs(cells.values[first])) continue;
    seen[first] = true;
    Patch patch{{first}};
    for (std::size_t next = 0; next < patch.cells.size(); ++next) {
      const std::size_t rim_so_far = patch.rim.size();
      for_each_neighbour(cells, patch.cells[next], [&](std::size_t other) {
        if (!belongs(cells.values[other])) {
          patch.rim.push_back(other);
        } else if (!seen[other]) {
          seen[other] = true;
          patch.cells.push_back(other);
        }
      });
      if (patch.rim.size() == rim_so_far) patch.inside.push_back(patch.cells[next]);
    }
    visit(patch);
  }
}

WaterMask all_land(const gis::Cells& heights) {
  return {heights.columns, heights.rows, std::vector<float>(heights.values.size(), 1)};
}

bool is_zero(double height) { return std::abs(height) < rounding; }
bool is_below_zero(double height) { return height <= -rounding; }

/// Noisy low land has many cells at 0 m too, but they straggle.
bool is_open(const Patch& flat) { return 4 * flat.inside.size() >= flat.cells.size(); }

/// Raises to 0 m the narrow hollows that have an open flat at 0 m along much of their rim. They are noise in
/// the sea, or the overshoot of cubic resampling along its shore.
gis::Cells without_shore_pits(const gis::Cells& measured, double cell_size) {
  constexpr double widest = 200;  // m
  std::vector<bool> open(measured.values.size());
  for_each_patch(measured, is_zero, [&](const Patch& flat) {
    for (const std::size_t cell : flat.cells) open[cell] = is_open(flat);
  });
  gis::Cells heights = measured;
  for_each_patch(measured, is_below_zero, [&](const Patch& pit) {
    // A strip touches six cells of its rim for each cell of its length.
    const double length = static_cast<double>(pit.rim.size()) / 6;
    const auto at_sea = std::ranges::count_if(pit.rim, [&](std::size_t cell) { return open[cell]; });
    if (static_cast<double>(pit.cells.size()) * cell_size > widest * length || 4 * at_sea < std::ssize(pit.rim))
      return;
    for (const std::size_t cell : pit.cells) heights.values[cell] = 0;
  });
  return heights;
}

}  // namespace

std::optional<WaterMask> flat_sea(const gis::Cells& measured, double cell_size) {
  const gis::Cells heights = without_shore_pits(measured, cell_size);
  // In whole metres, low land has flats at 0 m too, but it slopes on through them to -1 m.
  const auto is_one_below = [&](std::size_t cell) { return is_zero(heights.values[cell] + 1); };
  std::optional<WaterMask> mask;
  for_each_patch(heights, is_zero, [&](const Patch& flat) {
    if (!is_open(flat) || 4 * std::ranges::count_if(flat.rim, is_one_below) >= std::ssize(flat.rim)) return;
    if (!mask) mask = all_land(heights);
    for (const std::size_t cell : flat.cells) mask->values[cell] = -1;
  });
  return mask;
}

std::optional<WaterMask> flat_water(const gis::Cells& heights, double level) {
  WaterMask mask = all_land(heights);
  const auto is_wet = [&](std::size_t cell) { return heights.values[cell] < level + rounding; };
  std::ptrdiff_t lead = 0;  // of the water's edge that is at the level, over that which is below
  for (std::size_t cell = 0; cell < mask.values.size(); ++cell) {
    if (!is_wet(cell)) continue;
    mask.values[cell] = -1;
    for_each_neighbour(heights, cell, [&](std::size_t other) {
      if (!is_wet(other)) lead += heights.values[cell] > level - rounding ? 1 : -1;
    });
  }
  return lead > 0 ? std::optional(std::move(mask)) : std::nullopt;
}

gis::Cells smoothed(const WaterMask& mask) {
  constexpr int passes = 4;
  // How far from 0 each cell must stay. A channel or a spit that is one cell wide would otherwise break up.
  std::vector<float> margins(mask.values.size());
  for (std::size_t cell = 0; cell < margins.size(); ++cell) {
    int alike = 0;
    for_each_neighbour(mask, cell,
                       [&](std::size_t other) { alike += mask.values[other] == mask.values[cell] ? 1 : 0; });
    margins[cell] = alike <= 2 ? 0.6F : 0.05F;
  }
  gis::Cells field = mask;
  for (int pass = 0; pass < passes; ++pass) {
    const gis::Cells before = field;
    for (std::size_t cell = 0; cell < margins.size(); ++cell) {
      float sum = 2 * before.values[cell];
      for_each_neighbour(before, cell, [&](std::size_t other) { sum += before.values[other]; });
      const float side = mask.values[cell];
      field.values[cell] = side * std::max(side * sum / 10, margins[cell]);
    }
  }
  return field;
}

}  // namespace cardo::heightmap
