// A flat grid of segments that takes insertions and removals.
#pragma once

#include <array>
#include <bit>
#include <tuple>
#include <vector>

#include "geometry/lattice.hpp"

namespace cardo {

/// Each cell holds copies of its segments, so a query reads nothing else. Cells come in tiles that are
/// allocated on first use, and the grid resizes them as it fills, to hold a handful of segments each.
class SegmentIndex {
 public:
  struct Entry {
    lattice::Span span;
    std::uint32_t id = 0;
  };

  /// Segments lie within `bounds` (m). Queries need not.
  explicit SegmentIndex(const Box& bounds);

  void insert(const Entry& entry);
  /// `entry` is as it was inserted.
  void erase(const Entry& entry);

  /// Calls `visit(entry)` for every segment within `margin` (mm) of `s`, and for some others. A segment
  /// that spans several cells may be visited several times.
  template <class Visit>
  void for_each_near(const lattice::Span& s, std::int32_t margin, Visit&& visit) const {
    const Extent wanted = Extent::of(s, margin);
    for_each_cell(s, margin, [&](std::uint32_t column, std::uint32_t row) {
      for (std::uint32_t next = first_chunk(column, row); next != 0; next = chunks_[next].next) {
        const Chunk& chunk = chunks_[next];
        for (unsigned found = chunk.touching(wanted); found != 0; found &= found - 1)
          visit(chunk.entry(std::countr_zero(found)));
      }
    });
  }

  /// In millimetres.
  std::int64_t cell_size() const { return std::int64_t{1} << cell_bits_; }

 private:
  using Extent = lattice::Extent;

  static constexpr unsigned tile_bits = 4;
  static constexpr unsigned tile_side = 1U << tile_bits;

  /// Two cache lines. Only the first chunk of a cell's list may be part full. Its segments are stored by
  /// coordinate, so that the compiler can test them all at once.
  struct alignas(64) Chunk {
    static constexpr unsigned capacity = 6;
    using Lane = std::array<std::int32_t, capacity>;

    Lane ax{}, ay{}, bx{}, by{};
    std::array<std::uint32_t, capacity> ids{};
    std::uint32_t count : 3 = 0;
    std::uint32_t load : 29 = 0;  ///< The entries in this chunk and those after it.
    std::uint32_t next = 0;

    Entry entry(unsigned i) const { return {{{ax[i], ay[i]}, {bx[i], by[i]}}, ids[i]}; }
    void set(unsigned i, const Entry& entry) {
      std::tie(ax[i], ay[i], bx[i], by[i], ids[i]) =
          std::tie(entry.span.a.x, entry.span.a.y, entry.span.b.x, entry.span.b.y, entry.id);
    }
    /// A bit for each entry whose box touches `box`. A segment misses if both its ends are beyond one side.
    unsigned touching(const Extent& box) const {
      unsigned missed = 0;
      for (unsigned i = 0; i < capacity; ++i) {
        const std::int32_t beyond =
            ((ax[i] - box.west) & (bx[i] - box.west)) | ((box.east - ax[i]) & (box.east - bx[i])) |
            ((ay[i] - box.south) & (by[i] - box.south)) | ((box.north - ay[i]) & (box.north - by[i]));
        missed |= static_cast<unsigned>(beyond >> 31) & bits[i];
      }
      return ~missed & ((1U << count) - 1);
    }

   private:
    static constexpr std::array<unsigned, capacity> bits{1, 2, 4, 8, 16, 32};
  };
  using Tile = std::array<std::uint32_t, std::size_t{tile_side} * tile_side>;

  std::uint32_t column_of(std::int32_t x) const {
    return static_cast<std::uint32_t>(std::clamp(x, bounds_.west, bounds_.east) - bounds_.west) >> cell_bits_;
  }
  std::uint32_t row_of(std::int32_t y) const {
    return static_cast<std::uint32_t>(std::clamp(y, bounds_.south, bounds_.north) - bounds_.south) >>
           cell_bits_;
  }
  std::size_t tile_slot(std::uint32_t column, std::uint32_t row) const {
    return (std::size_t{row >> tile_bits} * tiles_across_) + (column >> tile_bits);
  }
  static std::size_t cell_slot(std::uint32_t column, std::uint32_t row) {
    return (row % tile_side * tile_side) + (column % tile_side);
  }
  std::uint32_t first_chunk(std::uint32_t column, std::uint32_t row) const {
    return tiles_[directory_[tile_slot(column, row)]][cell_slot(column, row)];
  }

  template <class Visit>
  void for_each_cell(const lattice::Span& s, std::int32_t margin, Visit&& visit) const {
    const Extent extent = Extent::of(s, margin);
    const std::uint32_t last_row = row_of(extent.north);
    const bool long_diagonal = std::min(std::abs(s.b.x - s.a.x), std::abs(s.b.y - s.a.y)) > cell_size();
    for (std::uint32_t row = row_of(extent.south); row <= last_row; ++row) {
      const Extent part = long_diagonal ? extent_in_row(s, margin, row) : extent;
      const std::uint32_t last_column = column_of(part.east);
      for (std::uint32_t column = column_of(part.west); column <= last_column; ++column) visit(column, row);
    }
  }

  Extent extent_in_row(const lattice::Span& s, std::int32_t margin, std::uint32_t row) const;
  std::uint32_t& first_chunk_slot(std::uint32_t column, std::uint32_t row);
  void enter(const Entry& entry);
  void clear(unsigned cell_bits);
  void retune();
  void rebuild(unsigned cell_bits);

  Extent bounds_;
  unsigned cell_bits_ = 0;
  std::size_t tiles_across_ = 0;
  std::vector<std::uint32_t> directory_;  // tile 0 stays empty and stands for every unused one
  std::vector<Tile> tiles_;
  std::vector<Chunk> chunks_;  // chunk 0 ends every list
  std::uint32_t free_chunks_ = 0;
  std::size_t size_ = 0;
  std::size_t cells_entered_ = 0;  // since the last tuning
  std::size_t entries_met_ = 0;
};

}  // namespace cardo
