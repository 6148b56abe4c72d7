#include "geometry/segment_index.hpp"

#include <bit>

namespace cardo {
namespace {

constexpr unsigned smallest_cell_bits = 12;  // 4 m
constexpr unsigned first_cell_bits = 17;     // 131 m
constexpr unsigned largest_cell_bits = 22;   // 4 km
constexpr unsigned most_cells_across_bits = 15;

// The load is the mean number of entries that an insertion finds in a cell. Halving the cells divides it by
// less than the ratio of these two, so it does not swing.
constexpr double lightest_load = 1.5;
constexpr double heaviest_load = 11;

}  // namespace

SegmentIndex::SegmentIndex(const Box& bounds)
    : bounds_(Extent::of({lattice::nearest(bounds.min), lattice::nearest(bounds.max)}, 1)) {
  clear(first_cell_bits);
}

void SegmentIndex::insert(const Entry& entry) {
  enter(entry);
  ++size_;
  // Judging by recent insertions suits the cells to where the work is. The interval keeps rebuilding cheap.
  if (cells_entered_ > 256 + (size_ / 4)) retune();
}

void SegmentIndex::erase(const Entry& entry) {
  for_each_cell(entry.span, 0, [&](std::uint32_t column, std::uint32_t row) {
    std::uint32_t& first = first_chunk_slot(column, row);
    Chunk& head = chunks_[first];
    for (std::uint32_t next = first; next != 0; next = chunks_[next].next) {
      Chunk& chunk = chunks_[next];
      const auto slot = static_cast<unsigned>(std::ranges::find(chunk.ids, entry.id) - chunk.ids.begin());
      if (slot >= chunk.count) continue;
      chunk.set(slot, head.entry(--head.count));
      --head.load;
      break;
    }
    if (head.count > 0) return;
    const std::uint32_t emptied = first;
    first = head.next;
    head.next = free_chunks_;
    free_chunks_ = emptied;
  });
  --size_;
}

SegmentIndex::Extent SegmentIndex::extent_in_row(const lattice::Span& s, std::int32_t margin,
                                                 std::uint32_t row) const {
  const Vec2 run = lattice::offset(s.a, s.b);
  const auto x_at = [&](std::int64_t y) {
    return static_cast<std::int32_t>(s.a.x +
                                     (run.x * std::clamp(static_cast<double>(y - s.a.y) / run.y, 0.0, 1.0)));
  };
  const std::int64_t south = bounds_.south + (row * cell_size());
  const lattice::Span across{{x_at(south - margin), 0}, {x_at(south + cell_size() + margin), 0}};
  return Extent::of(across, margin + 1);  // the extra millimetre covers the rounding
}

std::uint32_t& SegmentIndex::first_chunk_slot(std::uint32_t column, std::uint32_t row) {
  std::uint32_t& tile = directory_[tile_slot(column, row)];
  if (tile == 0) {
    tile = static_cast<std::uint32_t>(tiles_.size());
    tiles_.emplace_back();
  }
  return tiles_[tile][cell_slot(column, row)];
}

void SegmentIndex::enter(const Entry& entry) {
  for_each_cell(entry.span, 0, [&](std::uint32_t column, std::uint32_t row) {
    std::uint32_t& first = first_chunk_slot(column, row);
    const std::uint32_t load = chunks_[first].load;
    entries_met_ += load;
    ++cells_entered_;
    if (first == 0 || chunks_[first].count == Chunk::capacity) {
      if (free_chunks_ == 0) {
        free_chunks_ = static_cast<std::uint32_t>(chunks_.size());
        chunks_.emplace_back();
      }
      const std::uint32_t fresh = free_chunks_;
      free_chunks_ = chunks_[fresh].next;
      chunks_[fresh].next = first;
      first = fresh;
    }
    Chunk& chunk = chunks_[first];
    chunk.set(chunk.count++, entry);
    chunk.load = load + 1;
  });
}

void SegmentIndex::clear(unsigned cell_bits) {
  cell_bits_ = cell_bits;
  tiles_across_ = (column_of(bounds_.east) >> tile_bits) + 1;
  directory_.assign(tiles_across_ * ((row_of(bounds_.north) >> tile_bits) + 1), 0);
  tiles_.assign(1, Tile{});
  chunks_.assign(1, Chunk{});
  free_chunks_ = 0;
}

void SegmentIndex::retune() {
  const auto side =
      static_cast<std::uint32_t>(std::max(bounds_.east - bounds_.west, bounds_.north - bounds_.south));
  const unsigned side_bits = std::bit_width(side);
  const bool may_shrink = cell_bits_ > smallest_cell_bits && cell_bits_ + most_cells_across_bits > side_bits;
  const double load = static_cast<double>(entries_met_) / static_cast<double>(cells_entered_);
  unsigned cell_bits = cell_bits_;
  if (load > heaviest_load && may_shrink) --cell_bits;
  if (load < lightest_load && cell_bits < largest_cell_bits) ++cell_bits;
  if (cell_bits != cell_bits_) rebuild(cell_bits);
  entries_met_ = cells_entered_ = 0;
}

void SegmentIndex::rebuild(unsigned cell_bits) {
  std::vector<Entry> all;
  for (const Chunk& chunk : chunks_) {
    for (unsigned i = 0; i < chunk.count; ++i) all.push_back(chunk.entry(i));
  }
  std::ranges::sort(all, {}, &Entry::id);
  all.erase(std::ranges::unique(all, {}, &Entry::id).begin(), all.end());
  clear(cell_bits);
  for (const Entry& entry : all) enter(entry);
}

}  // namespace cardo
