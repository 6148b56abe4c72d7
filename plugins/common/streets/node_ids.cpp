#include "common/streets/node_ids.hpp"

#include <unordered_map>

namespace cardo::streets {

void check_node_ids(std::vector<DrawnLine>& lines) {
  constexpr double widest_gap = 10;  // m
  constexpr double most_astray = 0.1;
  std::unordered_map<std::string_view, DrawnLine*> first_with;
  std::vector<std::pair<Vec2*, Vec2>> moves;
  double astray = 0;
  for (DrawnLine& line : lines) {
    if (line.ids.lie_along || line.points.empty()) continue;
    for (const std::string& id : line.ids.names) {
      const DrawnLine* first = first_with.try_emplace(id, &line).first->second;
      if (first == &line) continue;
      // OSMnx and others draw a line either way round, so the nearest ends are the ones that it names.
      std::vector<std::pair<Vec2*, Vec2>> ends;
      for (Vec2* own : {&line.points.front(), &line.points.back()}) {
        for (const Vec2 other : {first->points.front(), first->points.back()}) ends.emplace_back(own, other);
      }
      const auto gap = [](const auto& pair) { return distance(*pair.first, pair.second); };
      if (const auto nearest = std::ranges::min(ends, {}, gap); gap(nearest) <= widest_gap) {
        moves.push_back(nearest);
      } else {
        ++astray;
      }
    }
  }
  if (astray > most_astray * (astray + static_cast<double>(moves.size()))) {
    for (DrawnLine& line : lines) line.ids = {};
    return;
  }
  for (const auto& [end, place] : moves) *end = place;
}

}  // namespace cardo::streets
