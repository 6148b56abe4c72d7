// Lines as runs of shared spots, which can be given more spots where they touch.
#pragma once

#include <cardo/box_grid.hpp>

#include <unordered_map>

#include "common/streets/noding.hpp"

namespace cardo::streets {

enum class SpotId : std::uint32_t {};

/// A line's passage through a spot.
struct Visit {
  std::uint32_t line = 0;
  std::uint32_t index = 0;
};

class Drawing {
 public:
  /// Vertices within `join_distance` become one spot, at a line's end if there is one.
  explicit Drawing(const std::vector<DrawnLine>& drawn);

  Table<SpotId, Vec2> places;
  std::vector<std::vector<SpotId>> lines;
  Table<SpotId, std::vector<Visit>> visits;

  SpotId spot_at(Vec2 p);
  SpotId spot_of(Visit visit) const { return lines[visit.line][visit.index]; }
  bool is_end(Visit visit) const { return visit.index == 0 || visit.index + 1 == lines[visit.line].size(); }
  /// The spots before and after it.
  std::vector<SpotId> neighbours(Visit visit) const;
  /// Those of all the visits, each once.
  std::vector<SpotId> neighbours(std::span<const Visit> some) const;

  /// A segment goes by the visit at its start.
  std::array<SpotId, 2> ends_of(Visit start) const {
    return {spot_of(start), spot_of({start.line, start.index + 1})};
  }
  Segment segment(Visit start) const { return {places[ends_of(start)[0]], places[ends_of(start)[1]]}; }
  const std::vector<Visit>& segments() const { return segments_; }
  /// Calls `use` with the index of each segment that may be in the box.
  template <class Use>
  void for_each_segment(const Box& box, Use&& use) const {
    grid_.for_each(box, use);
  }

  /// Leads each of these segments, given by its index, through the spot. All indices change.
  void insert(std::vector<std::pair<std::size_t, SpotId>> stops);

 private:
  void index();

  std::unordered_multimap<std::uint64_t, SpotId> by_cell_;
  std::vector<Visit> segments_;
  BoxGrid grid_;
};

}  // namespace cardo::streets
