#include "common/streets/drawing.hpp"

namespace cardo::streets {
namespace {

std::int64_t cell_of(double metres) { return std::llround(metres); }
std::uint64_t key_of(std::int64_t x, std::int64_t y) {
  return (static_cast<std::uint64_t>(x) << 32U) + static_cast<std::uint64_t>(y);
}

}  // namespace

Drawing::Drawing(const std::vector<DrawnLine>& drawn) {
  for (const DrawnLine& line : drawn) {
    if (line.points.empty()) continue;
    spot_at(line.points.front());
    spot_at(line.points.back());
  }
  for (const DrawnLine& line : drawn) {
    std::vector<SpotId>& spots = lines.emplace_back();
    for (const Vec2 p : line.points) {
      if (const SpotId spot = spot_at(p); spots.empty() || spot != spots.back()) spots.push_back(spot);
    }
    if (spots.size() < 2) spots.clear();
  }
  index();
}

SpotId Drawing::spot_at(Vec2 p) {
  const Box near = Box::around(p, join_distance);
  std::pair nearest(join_distance, none<SpotId>);
  for (std::int64_t y = cell_of(near.min.y); y <= cell_of(near.max.y); ++y) {
    for (std::int64_t x = cell_of(near.min.x); x <= cell_of(near.max.x); ++x) {
      for (auto [entry, last] = by_cell_.equal_range(key_of(x, y)); entry != last; ++entry)
        nearest = std::min(nearest, {distance(places[entry->second], p), entry->second});
    }
  }
  if (nearest.second != none<SpotId>) return nearest.second;
  return by_cell_.emplace(key_of(cell_of(p.x), cell_of(p.y)), places.add(p))->second;
}

std::vector<SpotId> Drawing::neighbours(Visit visit) const {
  const std::vector<SpotId>& line = lines[visit.line];
  std::vector<SpotId> found;
  if (visit.index > 0) found.push_back(line[visit.index - 1]);
  if (visit.index + 1 < line.size()) found.push_back(line[visit.index + 1]);
  return found;
}

std::vector<SpotId> Drawing::neighbours(std::span<const Visit> some) const {
  std::vector<SpotId> found;
  for (const Visit visit : some) std::ranges::copy(neighbours(visit), std::back_inserter(found));
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

void Drawing::insert(std::vector<std::pair<std::size_t, SpotId>> stops) {
  if (stops.empty()) return;
  std::ranges::sort(stops, {}, [&](const auto& stop) {
    return std::tuple(stop.first, squared_length(places[stop.second] - segment(segments_[stop.first]).a),
                      stop.second);
  });
  std::vector<std::vector<SpotId>> longer(lines.size());
  auto stop = stops.begin();
  for (std::size_t i = 0; i < segments_.size(); ++i) {
    const auto [from, to] = ends_of(segments_[i]);
    std::vector<SpotId>& line = longer[segments_[i].line];
    if (line.empty()) line.push_back(from);
    for (; stop != stops.end() && stop->first == i; ++stop) {
      if (stop->second != line.back() && stop->second != from && stop->second != to)
        line.push_back(stop->second);
    }
    line.push_back(to);
  }
  // A spot beside a bend is near both of its segments, and would be visited before and after the bend.
  for (std::vector<SpotId>& line : longer) {
    for (std::size_t i = 0; i + 2 < line.size(); ++i) {
      const auto at = line.begin() + static_cast<std::ptrdiff_t>(i);
      if (at[0] == at[2] && distance(places[at[0]], places[at[1]]) < 1) line.erase(at + 1, at + 3);
    }
  }
  lines = std::move(longer);
  index();
}

void Drawing::index() {
  visits.assign(places.size(), {});
  segments_.clear();
  std::vector<Box> boxes;
  for (std::uint32_t line = 0; line < lines.size(); ++line) {
    for (std::uint32_t i = 0; i < lines[line].size(); ++i) {
      visits[lines[line][i]].push_back({line, i});
      if (i + 1 < lines[line].size()) boxes.push_back(segment(segments_.emplace_back(Visit{line, i})).box());
    }
  }
  grid_ = BoxGrid(std::move(boxes));
}

}  // namespace cardo::streets
