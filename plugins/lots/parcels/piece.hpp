// A piece of land that remembers, through every cut, which of its sides run along a street.
#pragma once

#include <cardo/polygon.hpp>

namespace cardo::parcels {

struct Corner {
  Vec2 at;
  bool front = false;  ///< Of the side that starts here.
};

/// With the land on its left.
using Ring = std::vector<Corner>;

struct Piece {
  std::vector<Ring> rings{};  ///< The outer one, then the holes.
  double area = 0;
  double perimeter = 0;
  double frontage = 0;

  void add(Ring ring);
  Polygon shape() const;

  /// Calls `visit(side, front)`.
  template <class Visit>
  void for_each_side(Visit&& visit) const {
    for (const Ring& ring : rings) {
      for (std::size_t i = 0; i < ring.size(); ++i)
        visit(Segment{ring[i].at, ring[i + 1 == ring.size() ? 0 : i + 1].at}, ring[i].front);
    }
  }
};

/// The straight line of the points p with dot(p, normal) = offset.
struct Cut {
  Vec2 normal;
  double offset = 0;

  double beyond(Vec2 p) const { return dot(p, normal) - offset; }
};

/// All the parts on both sides of the cut, which is moved a little if it would graze a corner. None if it
/// misses the piece.
std::vector<Piece> split(const Piece& piece, Cut cut);

}  // namespace cardo::parcels
