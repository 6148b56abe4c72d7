#include <cardo/box_grid.hpp>

#include <bit>
#include <numeric>

namespace cardo {

BoxGrid::BoxGrid(std::vector<Box> boxes, double least_cell) : boxes_(std::move(boxes)) {
  double sum_of_squares = 0;
  std::size_t count = 0;
  for (const Box& box : boxes_) {
    if (box.empty()) continue;
    extent_.add(box);
    sum_of_squares += squared_length(box.size());
    ++count;
  }
  if (count == 0) return;

  // Cells of the boxes' root mean square size keep the entries to a few per box, even beside a giant one.
  constexpr double most_cells_across = 1e9;
  per_metre_ = 1 / std::max({least_cell, std::sqrt(sum_of_squares / static_cast<double>(count)),
                             length(extent_.size()) / most_cells_across});
  // Cells wrap round a table of buckets, so empty land costs nothing. An odd stride keeps rows apart.
  stride_ = (cell_of(extent_.max).x + 1) | 1U;
  mask_ = std::bit_ceil(std::min<std::uint64_t>(stride_ * (cell_of(extent_.max).y + 1), 2 * count)) - 1;

  const auto for_each_entry = [&](auto&& enter) {
    std::vector<std::uint32_t> newest(mask_ + 1, std::numeric_limits<std::uint32_t>::max());
    for (std::uint32_t index = 0; index < boxes_.size(); ++index) {
      if (boxes_[index].empty()) continue;
      const Cell first = cell_of(boxes_[index].min);
      const Cell last = cell_of(boxes_[index].max);
      for (std::uint64_t y = first.y; y <= last.y; ++y) {
        for (std::uint64_t x = first.x; x <= last.x; ++x) {
          const std::size_t bucket = bucket_of({x, y});
          if (newest[bucket] != index) enter(bucket, index);
          newest[bucket] = index;
        }
      }
    }
  };
  starts_.assign(mask_ + 3, 0);
  for_each_entry([&](std::size_t bucket, std::uint32_t) { ++starts_[bucket + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  items_.resize(starts_.back());
  for_each_entry([&](std::size_t bucket, std::uint32_t index) { items_[starts_[bucket + 1]++] = index; });
}

}  // namespace cardo
