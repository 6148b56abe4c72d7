// Finds, among a fixed set of boxes, those that touch a given one.
#pragma once

#include <cardo/vec2.hpp>

#include <cstdint>
#include <vector>

namespace cardo {

/// Memory follows the number of boxes, however they are spread. Immutable, so safe on any thread.
class BoxGrid {
 public:
  BoxGrid() = default;
  /// Empty boxes keep their index and are never found. `least_cell` (m) suits the grid to queries that are
  /// much larger than the boxes.
  explicit BoxGrid(std::vector<Box> boxes, double least_cell = 1);

  const Box& box(std::size_t index) const { return boxes_[index]; }

  /// Calls `visit(index)` once for each box that touches `query`, in an order that the boxes decide.
  template <class Visit>
  void for_each(const Box& query, Visit&& visit) const {
    if (!extent_.touches(query)) return;
    const Cell first = cell_of(query.min);
    const Cell last = cell_of(query.max);
    if ((last.x - first.x + 1) * (last.y - first.y + 1) > boxes_.size()) {
      for (std::uint32_t index = 0; index < boxes_.size(); ++index) {
        if (boxes_[index].touches(query)) visit(index);
      }
      return;
    }
    for (std::uint64_t y = first.y; y <= last.y; ++y) {
      for (std::uint64_t x = first.x; x <= last.x; ++x) {
        const std::size_t bucket = bucket_of({x, y});
        for (std::size_t i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
          const Box& found = boxes_[items_[i]];
          if (!found.touches(query)) continue;
          // Two boxes may share many cells. Only the first of those reports.
          const Cell home = cell_of(found.min);
          if (std::max(home.x, first.x) == x && std::max(home.y, first.y) == y) visit(items_[i]);
        }
      }
    }
  }

 private:
  struct Cell {
    std::uint64_t x, y;
  };

  Cell cell_of(Vec2 p) const {
    const Vec2 cells = (extent_.clamp(p) - extent_.min) * per_metre_;
    return {static_cast<std::uint32_t>(cells.x), static_cast<std::uint32_t>(cells.y)};
  }
  std::size_t bucket_of(Cell cell) const { return (cell.y * stride_ + cell.x) & mask_; }

  std::vector<Box> boxes_;
  Box extent_;
  double per_metre_ = 1;
  std::uint64_t stride_ = 1;
  std::uint64_t mask_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> items_;
};

}  // namespace cardo
