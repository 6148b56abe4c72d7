#include "roads/subdivision/districts.hpp"

#include <cardo/alignment.hpp>
#include <cardo/tracts.hpp>

#include <deque>

#include "roads/subdivision/survey.hpp"

namespace cardo::subdivision {
namespace {

struct Tract {
  Outline outline;
  Vec2 axis;  ///< Blocks are longest along it.
  Random draws;
  bool enclave = false;  ///< A cul-de-sac made it, so part of its border is only a back fence.
  double area = signed_area(outline);

  Vec2 middle() const { return bounds(outline).centre(); }
  std::array<Tract, 2> parts(const Polyline& cut) const {
    auto [left, right] = cut_in_two(outline, cut);
    return {Tract{std::move(left), axis, draws.fork(0), enclave},
            Tract{std::move(right), axis, draws.fork(1), enclave}};
  }
};

struct District {
  Tract tract;
  double blocks = 0;
  double remoteness = 0;  ///< Orders districts from the most urban to the most suburban.
};

/// A chance, raised where `leaning` is 1 and lowered where it is -1. Never and always stay as they are.
double biased(double chance, double leaning) {
  const double odds = std::exp(1.5 * leaning);
  return chance * odds / (1 - chance + (chance * odds));
}

class Divider {
 public:
  Divider(const Settings& settings, const Site& site, const Demand& demand, RoadBuilder& roads, Works& works,
          Context& context, Random draws)
      : settings_(settings),
        site_(site),
        demand_(demand),
        roads_(roads),
        works_(works),
        context_(context),
        draws_(draws) {}

  void divide() {
    std::vector<District> districts = lay_arterials();
    std::ranges::stable_sort(districts, {}, &District::remoteness);
    double total = 1e-9;
    for (const District& district : districts) total += district.blocks;
    double done = 0;
    for (District& district : districts) {
      context_.progress(done / total);
      const double rank = (done + (district.blocks / 2)) / total;
      done += district.blocks;
      const Character character = characterise(district.tract, rank);
      lay_streets(std::move(district.tract), character);
    }
  }

 private:
  /// The largest tracts come first, so that the longest roads are the oldest.
  std::vector<District> lay_arterials() {
    const double disorder = 1 - settings_.arterial_order();
    const Character character{.crossroads = mix(0.8, 1, settings_.crossroads),
                              .winding = disorder * mix(0.1, 0.5, settings_.curves),
                              .organic = disorder};
    std::deque<Tract> tracts;
    for (Outline& outline : find_tracts(site_, roads_, settings_.threshold)) {
      tracts.push_back({std::move(outline), settings_.grid_axis(), draws_.fork(tracts.size())});
    }
    std::vector<District> districts;
    for (; !tracts.empty() && !roads_.full(); tracts.pop_front()) {
      Tract& tract = tracts.front();
      context_.progress(0);
      if (!demand_.reaches(tract.outline)) continue;
      const Vec2 own = prevailing_axis(tract.outline, tract.axis);
      tract.axis = rotated(tract.axis, angle_between(tract.axis, own) * disorder);
      const double size = settings_.district_size * std::sqrt(settings_.block_size * block_size(tract));
      Polyline line;
      if (tract.area > 1.5 * square(size)) {
        line = best_line(tract, character, broad_bends_, {size, size}, road_class::avenue);
      }
      if (line.empty()) {
        districts.push_back(district_of(std::move(tract)));
        continue;
      }
      works_.build(line, road_class::avenue);
      for (Tract& part : tract.parts(line)) tracts.push_back(std::move(part));
    }
    return districts;
  }

  District district_of(Tract tract) const {
    const double remoteness = tract.draws.uniform(0, 0.35) - std::sqrt(site_.density.at(tract.middle()));
    const double blocks = demand_.blocks_in(tract.outline, 6);
    return {std::move(tract), blocks, remoteness};
  }

  /// `rank` is the share of the city's blocks that lie in more urban districts. Also sets the tract's axis.
  Character characterise(Tract& tract, double rank) const {
    const double suburban = (2 * rank) - 1;
    Character character{.crossroads = biased(settings_.crossroads, -suburban),
                        .dead_ends = biased(settings_.dead_ends, suburban),
                        .loops = biased(square(settings_.curves), suburban)};
    const bool turned = tract.draws.chance(0.5);
    const double temper = tract.draws.uniform(0.3, 1.7);
    if (rank < settings_.grid) {
      tract.axis = settings_.grid_axis();
    } else {
      tract.axis = prevailing_axis(tract.outline, tract.axis);
      character.winding = std::min(1.0, temper * settings_.curves);
      character.organic = smoothstep(0.05, 0.35, character.winding);
    }
    if (turned) tract.axis = left_of(tract.axis);
    return character;
  }

  /// One part is finished before the other is begun, so the second can line its streets up with the first's.
  void lay_streets(Tract tract, const Character& character) {
    const double size = block_size(tract);
    const double blocks = tract.area / square(size);
    if (blocks < 1.4 || size * size * blocks < 1200 || roads_.full() || !demand_.reaches(tract.outline)) return;
    if (character.organic > 0.5) tract.axis = prevailing_axis(tract.outline, tract.axis);
    const Vec2 block{size * std::sqrt(settings_.aspect), size / std::sqrt(settings_.aspect)};

    const bool loops = tract.draws.chance(character.loops);
    const bool blind = tract.draws.chance(character.dead_ends) && blocks < 6;
    if (loops && blocks < 4 && !tract.enclave && lay_loop(tract, character, size, blind)) return;
    const Polyline line = best_line(tract, character, bends_, block, road_class::street);
    if (line.empty()) return;
    tract.enclave = lay_street(line, tract.enclave, blind, size) || tract.enclave;
    for (Tract& part : tract.parts(line)) lay_streets(std::move(part), character);
  }

  /// Returns whether it is a cul-de-sac, which it must be if it would end at a back fence.
  bool lay_street(Polyline line, bool enclave, bool blind, double size) {
    if (blind || enclave) {
      const bool from_front = roads_.nearest_road(line.front(), 3).has_value();
      const bool from_back = roads_.nearest_road(line.back(), 3).has_value();
      if (!from_front && !from_back) return true;
      if (!from_front) std::ranges::reverse(line);
      blind = blind || from_front != from_back;
    }
    if (blind) line = shortened(line, std::clamp(0.45 * size, 20.0, std::max(20.0, 0.4 * length(line))));
    works_.build(line, road_class::street, blind);
    return blind;
  }

  bool lay_loop(Tract& tract, const Character& character, double size, bool blind) {
    const Vec2 across = left_of(tract.axis);
    const bool lengthwise =
        span_along(tract.outline, tract.axis).size() > span_along(tract.outline, across).size();
    const Survey survey{tract.outline, character, roads_, bends_, lengthwise ? tract.axis : across, 0.6 * size};
    for (int i = 0; i < 4; ++i) {
      const Polyline line = i < 2 && !blind ? survey.crescent(tract.draws) : survey.elbow(tract.draws);
      if (!survey.has_room(line) || works_.steep_share(line, road_class::street) > 0) continue;
      lay_street(line, false, blind, 0.7 * size);
      return true;
    }
    return false;
  }

  /// The first line across the tract that has room and keeps to the grade, or else the least steep of several.
  /// `block` is the length and the width that its parts should come to in the end.
  Polyline best_line(Tract& tract, const Character& character, const Noise& bends, Vec2 block,
                     RoadClassId road_class) const {
    const Vec2 across = left_of(tract.axis);
    const double columns = span_along(tract.outline, tract.axis).size() / block.x;
    const double rows = span_along(tract.outline, across).size() / block.y;
    const int tries = tract.area > 4 * block.x * block.y ? 16 : 4;
    Polyline best;
    double least_steep = infinity;
    for (int i = 0; i < tries && least_steep > 0; ++i) {
      const bool lengthwise = (rows > columns) != (i % 4 == 3 && std::min(rows, columns) > 1.3);
      const Survey survey{tract.outline,
                          character,
                          roads_,
                          bends,
                          lengthwise ? tract.axis : across,
                          lengthwise ? block.y : block.x};
      Polyline line = survey.through(std::min(1.0, i / 6.0), tract.draws);
      if (!survey.has_room(line)) continue;
      const double steep = works_.steep_share(line, road_class);
      if (steep >= least_steep || !divides(tract, line)) continue;
      least_steep = steep;
      best = std::move(line);
    }
    return best;
  }

  /// Both parts must be smaller than the whole by a margin, which is why the recursion ends.
  static bool divides(const Tract& tract, const Polyline& line) {
    return std::ranges::all_of(tract.parts(line),
                               [&](const Tract& part) { return part.area < 0.9 * tract.area; });
  }

  /// Near the least in the tract, or a dense corner of a large one would be left whole.
  double block_size(const Tract& tract) const {
    const Vec2 middle = tract.middle();
    double size = demand_.block_size(middle);
    const std::size_t corners = tract.outline.size();
    for (std::size_t i = 0; i < 4 && tract.area < 1.5 * square(size); ++i) {
      size = std::min(size, demand_.block_size(mix(middle, tract.outline[i * corners / 4], 0.4)));
    }
    return size;
  }

  const Settings& settings_;
  const Site& site_;
  const Demand& demand_;
  RoadBuilder& roads_;
  Works& works_;
  Context& context_;
  Random draws_;
  const Noise bends_{draws_.fork("bends"), 3.5 * settings_.block_size};
  const Noise broad_bends_{draws_.fork("arterials"), 2 * settings_.district_size* settings_.block_size, 2};
};

}  // namespace

void divide_land(const Settings& settings, const Site& site, const Demand& demand, RoadBuilder& roads,
                 Works& works, Context& context, Random draws) {
  Divider(settings, site, demand, roads, works, context, draws).divide();
}

}  // namespace cardo::subdivision
