#include "common/streets/noding.hpp"

#include <set>

#include "common/streets/drawing.hpp"
#include "common/streets/node_ids.hpp"

namespace cardo::streets {
namespace {

using Stops = std::vector<std::pair<std::size_t, SpotId>>;

template <class Items>
bool have_one_in_common(const Items& some, const Items& others) {
  return std::ranges::find_first_of(some, others) != some.end();
}

class Noder {
 public:
  explicit Noder(std::vector<DrawnLine> lines) : lines_(std::move(lines)), drawing_(lines_) {}

  Noded node(Crossings crossings) && {
    attach_ends_and_overlaps();
    cross(crossings);
    for (const std::vector<SpotId>& line : drawing_.lines) noded_.lines.emplace_back(line.size());
    for (const SpotId spot : drawing_.visits.ids()) {
      for (const std::vector<Visit>& group : groups_at(spot)) {
        const NodeId node = noded_.nodes.add(drawing_.places[spot]);
        for (const Visit visit : group) noded_.lines[visit.line][visit.index] = node;
      }
    }
    return std::move(noded_);
  }

 private:
  const DrawnLine& line_of(Visit visit) const { return lines_[visit.line]; }
  bool has_ids(Visit visit) const { return !line_of(visit).ids.names.empty(); }

  /// Whether a line runs from this visit along the segment.
  bool runs_along(Visit visit, Visit start) const {
    const Segment other = drawing_.segment(start);
    return line_of(visit).level == line_of(start).level &&
           std::ranges::any_of(drawing_.neighbours(visit), [&](SpotId next) {
             const Segment own{drawing_.places[drawing_.spot_of(visit)], drawing_.places[next]};
             return std::min({distance(other, own.b), distance(own, other.a), distance(own, other.b)}) <=
                    join_distance;
           });
  }

  void attach_ends_and_overlaps() {
    constexpr double near_miss = 1;  // m
    Stops stops;
    for (const SpotId spot : drawing_.visits.ids()) {
      const std::vector<Visit>& visits = drawing_.visits[spot];
      const Vec2 place = drawing_.places[spot];
      const bool has_end = std::ranges::any_of(visits, [&](Visit visit) { return drawing_.is_end(visit); });
      bool is_missing = false;
      drawing_.for_each_segment(
          Box::around(place, has_end ? near_miss : join_distance), [&](std::size_t index) {
            const Visit start = drawing_.segments()[index];
            if (std::ranges::count(drawing_.ends_of(start), spot) > 0) return;
            const double gap = distance(drawing_.segment(start), place);
            is_missing =
                is_missing || (gap <= near_miss && visits.size() == 1 && start.line != visits[0].line &&
                               !has_ids(start) && line_of(start).level == line_of(visits[0]).level);
            if (gap > join_distance) return;
            if (has_end || std::ranges::any_of(visits, [&](Visit visit) { return runs_along(visit, start); })) {
              stops.emplace_back(index, spot);
              attached_.insert(spot);
            }
          });
      if (has_end && is_missing && !attached_.contains(spot)) noded_.near_misses.push_back(place);
    }
    drawing_.insert(std::move(stops));
  }

  /// Whether the file was split at its junctions or, as OpenStreetMap's ways, has a vertex at nearly all.
  bool has_its_junctions(std::size_t crossings) const {
    std::size_t split = 0;
    std::size_t shared = 0;
    std::size_t bare = crossings;
    for (const SpotId spot : drawing_.visits.ids()) {
      const std::vector<Visit>& visits = drawing_.visits[spot];
      if (visits.size() < 2 || drawing_.neighbours(visits).size() < 3) continue;
      const bool all_end = std::ranges::all_of(visits, [&](Visit visit) { return drawing_.is_end(visit); });
      std::size_t& kind = all_end ? split : shared;
      ++(attached_.contains(spot) ? bare : kind);
    }
    constexpr std::size_t nearly_all = 20;  // to one
    return split >= shared + bare || split + shared >= nearly_all * bare;
  }

  void cross(Crossings crossings) {
    constexpr std::size_t most = 5'000'000;
    Stops stops;
    std::set<SpotId> places;
    for (std::size_t one = 0; one < drawing_.segments().size(); ++one) {
      const Visit a = drawing_.segments()[one];
      const Segment own = drawing_.segment(a);
      drawing_.for_each_segment(own.box().grown(join_distance), [&](std::size_t other) {
        const Visit b = drawing_.segments()[other];
        if (other <= one || line_of(a).level != line_of(b).level || (has_ids(a) && has_ids(b)) ||
            have_one_in_common(drawing_.ends_of(a), drawing_.ends_of(b)))
          return;
        const std::optional<Vec2> point = touch(own, drawing_.segment(b));
        if (!point) return;
        const SpotId spot = *places.insert(drawing_.spot_at(*point)).first;
        stops.insert(stops.end(), {{one, spot}, {other, spot}});
      });
      if (stops.size() > 2 * most) throw std::length_error("its lines cross at over five million places");
    }
    if (crossings == Crossings::automatic && has_its_junctions(places.size())) {
      noded_.overpasses = places.size();
    } else if (crossings != Crossings::pass) {
      noded_.junctions_made = places.size();
      drawing_.insert(std::move(stops));
    }
  }

  static std::optional<Vec2> touch(const Segment& one, const Segment& other) {
    if (distance(one, other) > join_distance) return std::nullopt;
    if (const std::optional<double> share = meeting(one, other)) return one.at(*share);
    return std::ranges::min({one.a, one.b, other.a, other.b}, {},
                            [&](Vec2 p) { return distance(one, p) + distance(other, p); });
  }

  /// Whether a level keeps to itself at a spot. A bridge joins what it meets where it ends, and in its middle
  /// only a lone road that ends there, which is a ramp. One that was split right above a street goes on.
  bool passes(SpotId spot, int level) const {
    if (level == 0) return false;
    std::vector<Visit> own;
    std::vector<Visit> rest;
    for (const Visit visit : drawing_.visits[spot])
      (line_of(visit).level == level ? own : rest).push_back(visit);
    const std::vector<SpotId> arms = drawing_.neighbours(own);
    const std::vector<SpotId> others = drawing_.neighbours(rest);
    if (others.size() < 2) return false;
    if (std::ranges::none_of(own, [&](Visit visit) { return drawing_.is_end(visit); })) return true;
    if (arms.size() != 2) return false;
    const auto way_to = [&](SpotId other) { return unit(drawing_.places[other] - drawing_.places[spot]); };
    const auto is_left = [&](SpotId other) {
      return cardo::cross(way_to(arms[0]) - way_to(arms[1]), way_to(other)) > 0;
    };
    return dot(way_to(arms[0]), way_to(arms[1])) < -0.9 && std::ranges::any_of(others, is_left) &&
           !std::ranges::all_of(others, is_left);
  }

  bool join(Visit a, Visit b) const {
    const bool level_with = line_of(a).level == line_of(b).level;
    if (!has_ids(a) || !has_ids(b)) {
      const SpotId spot = drawing_.spot_of(a);
      return level_with || (!passes(spot, line_of(a).level) && !passes(spot, line_of(b).level));
    }
    if (level_with && have_one_in_common(drawing_.neighbours(a), drawing_.neighbours(b))) return true;
    const auto may_be_node = [&](Visit visit) {
      return line_of(visit).ids.lie_along || drawing_.is_end(visit);
    };
    return may_be_node(a) && may_be_node(b) && have_one_in_common(line_of(a).ids.names, line_of(b).ids.names);
  }

  /// The visits that share a node.
  std::vector<std::vector<Visit>> groups_at(SpotId spot) const {
    std::vector<std::vector<Visit>> groups;
    for (const Visit visit : drawing_.visits[spot]) {
      std::vector<Visit> joined{visit};
      std::erase_if(groups, [&](const std::vector<Visit>& group) {
        if (std::ranges::none_of(group, [&](Visit other) { return join(visit, other); })) return false;
        joined.insert(joined.end(), group.begin(), group.end());
        return true;
      });
      groups.push_back(std::move(joined));
    }
    // Whatever the ids say, a dead end joins the line that it ends on: one of its own level if it can.
    for (std::size_t i = groups.size(); i-- > 0 && groups.size() > 1;) {
      if (!has_ids(groups[i][0]) || drawing_.neighbours(groups[i]).size() > 1) continue;
      const std::vector<Visit> loose = std::move(groups[i]);
      groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(i));
      std::vector<Visit>& host = *std::ranges::min_element(groups, {}, [&](const std::vector<Visit>& group) {
        return std::abs(line_of(group[0]).level - line_of(loose[0]).level);
      });
      host.insert(host.end(), loose.begin(), loose.end());
    }
    return groups;
  }

  std::vector<DrawnLine> lines_;
  Drawing drawing_;
  std::set<SpotId> attached_;  // which lay on a line that had no vertex there
  Noded noded_;
};

}  // namespace

Noded node_lines(std::vector<DrawnLine> lines, Crossings crossings) {
  if (crossings == Crossings::join) {
    for (DrawnLine& line : lines) line.ids = {};
  }
  check_node_ids(lines);
  return Noder(std::move(lines)).node(crossings);
}

}  // namespace cardo::streets
