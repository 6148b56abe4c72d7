#include "lots/parcels/piece.hpp"

#include <numeric>

namespace cardo::parcels {
namespace {

/// Where a ring passes through the cut. The stretch of ring that follows lasts until crossing `next`.
struct Crossing {
  Corner corner;
  const Ring* ring;
  std::size_t side;
  std::size_t next;
  std::size_t opposite = 0;  ///< The crossing at the other end of the land that the cut runs through here.
  bool traced = false;
};

Cut clear_of_corners(const Piece& piece, Cut cut) {
  constexpr double least_gap = 0.06;  // m
  for (int attempt = 0; attempt < 8; ++attempt) {
    bool grazes = false;
    piece.for_each_side([&](const Segment& side, bool /*front*/) {
      grazes = grazes || std::abs(cut.beyond(side.a)) < least_gap;
    });
    if (!grazes) break;
    cut.offset += 2 * least_gap;
  }
  return cut;
}

/// False if the ring lies on one side.
bool add_crossings(const Ring& ring, const Cut& cut, std::vector<Crossing>& crossings) {
  const std::size_t first = crossings.size();
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Segment side{ring[i].at, ring[i + 1 == ring.size() ? 0 : i + 1].at};
    const double from = cut.beyond(side.a);
    const double to = cut.beyond(side.b);
    if ((from < 0) != (to < 0))
      crossings.push_back({{side.at(from / (from - to)), ring[i].front}, &ring, i, crossings.size() + 1});
  }
  if (crossings.size() == first) return false;
  crossings.back().next = first;
  return true;
}

/// Along the cut, land and gaps take turns.
void pair_up(std::vector<Crossing>& crossings, const Cut& cut) {
  std::vector<std::size_t> order(crossings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t i) { return std::pair(cross(cut.normal, crossings[i].corner.at), i); });
  for (std::size_t i = 0; i < order.size(); ++i) crossings[order[i]].opposite = order[i ^ 1U];
}

Ring trace(std::vector<Crossing>& crossings, std::size_t start) {
  Ring traced;
  traced.reserve(crossings[start].ring->size() + 2);
  for (Crossing* from = &crossings[start]; !from->traced; from = &crossings[crossings[from->next].opposite]) {
    from->traced = true;
    const Crossing& to = crossings[from->next];
    traced.push_back(from->corner);
    for (std::size_t side = from->side; side != to.side;) {
      side = (side + 1) % from->ring->size();
      traced.push_back((*from->ring)[side]);
    }
    traced.push_back({to.corner.at, false});
  }
  return traced;
}

bool holds(const Piece& piece, Vec2 p) {
  int turns = 0;
  piece.for_each_side([&](const Segment& side, bool /*front*/) { turns += winding(side, p); });
  return turns > 0;
}

}  // namespace

void Piece::add(Ring ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Segment side{ring[i].at, ring[i + 1 == ring.size() ? 0 : i + 1].at};
    area += cross(side.a - ring[0].at, side.b - ring[0].at) / 2;
    perimeter += length(side);
    if (ring[i].front) frontage += length(side);
  }
  rings.push_back(std::move(ring));
}

Polygon Piece::shape() const {
  Polygon polygon;
  for (const Ring& ring : rings) {
    Outline& outline = polygon.outer.empty() ? polygon.outer : polygon.holes.emplace_back();
    outline.resize(ring.size());
    std::ranges::transform(ring, outline.begin(), &Corner::at);
  }
  return polygon;
}

std::vector<Piece> split(const Piece& piece, Cut cut) {
  cut = clear_of_corners(piece, cut);
  std::vector<Crossing> crossings;
  crossings.reserve(4);
  if (!add_crossings(piece.rings.front(), cut, crossings)) return {};
  std::vector<const Ring*> whole_holes;
  for (const Ring& hole : std::span(piece.rings).subspan(1)) {
    if (!add_crossings(hole, cut, crossings)) whole_holes.push_back(&hole);
  }
  pair_up(crossings, cut);
  std::vector<Piece> parts;
  parts.reserve(2);
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    if (!crossings[i].traced) parts.emplace_back().add(trace(crossings, i));
  }
  for (const Ring* hole : whole_holes) {
    const Vec2 on_hole = mix((*hole)[0].at, (*hole)[1].at, 0.5);
    const auto home = std::ranges::find_if(parts, [&](const Piece& part) { return holds(part, on_hole); });
    if (home != parts.end()) home->add(*hole);
  }
  return parts;
}

}  // namespace cardo::parcels
