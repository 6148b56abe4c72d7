#include "terrain/heightmap/sea.hpp"

#include <utility>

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
  std::vector<std::size_t> rim{};  ///< The cells round it, once for each of its own that they touch.
  bool has_inside = false;         ///< Whether any of its cells is off the rim.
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
      patch.has_inside = patch.has_inside || patch.rim.size() == rim_so_far;
    }
    visit(patch);
  }
}

WaterMask all_land(const gis::Cells& heights) {
  return {heights.columns, heights.rows, std::vector<float>(heights.values.size(), 1)};
}

bool is_zero(double height) { return std::abs(height) < rounding; }
bool is_below_zero(double height) { return height <= -rounding; }

/// Raises to 0 m the hollows that lie wholly within `reach` cells of a flat at 0 m. They are noise in the sea
/// or on its shore, or the overshoot of cubic resampling.
gis::Cells without_shore_pits(gis::Cells heights, int reach) {
  std::vector<std::size_t> front;
  for_each_patch(heights, is_zero, [&](const Patch& flat) {
    if (flat.has_inside) front.insert(front.end(), flat.rim.begin(), flat.rim.end());
  });
  std::vector<bool> near(heights.values.size());
  for (int step = 0; step < reach; ++step) {
    for (const std::size_t cell : std::exchange(front, {})) {
      if (near[cell] || !is_below_zero(heights.values[cell])) continue;
      near[cell] = true;
      for_each_neighbour(heights, cell, [&](std::size_t other) { front.push_back(other); });
    }
  }
  for_each_patch(heights, is_below_zero, [&](const Patch& pit) {
    if (!std::ranges::all_of(pit.cells, [&](std::size_t cell) { return near[cell]; })) return;
    for (const std::size_t cell : pit.cells) heights.values[cell] = 0;
  });
  return heights;
}

}  // namespace

std::optional<WaterMask> flat_sea(const gis::Cells& measured, double cell_size) {
  constexpr double widest_pit = 300;  // m
  const gis::Cells heights =
      without_shore_pits(measured, static_cast<int>(widest_pit / std::max(cell_size, 1.0)));
  // In whole metres, low land has flats at 0 m too, but it slopes on through them to -1 m.
  const auto is_one_below = [&](std::size_t cell) { return is_zero(heights.values[cell] + 1); };
  std::optional<WaterMask> mask;
  for_each_patch(heights, is_zero, [&](const Patch& flat) {
    if (!flat.has_inside || 4 * std::ranges::count_if(flat.rim, is_one_below) >= std::ssize(flat.rim)) return;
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
