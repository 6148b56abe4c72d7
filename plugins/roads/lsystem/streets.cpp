// Each live end is a turtle that extends by one block and may branch left and right. Turtles start where the
// lines of one city-wide grid cross the highways, so at regularity 1 they all stay on that grid.
#include "roads/lsystem/streets.hpp"

#include <cardo/agenda.hpp>
#include <cardo/noise.hpp>
#include <cardo/waterside.hpp>

namespace cardo::lsystem {
namespace {

// Delays, in ticks. Seeds wake more slowly than streets spread, so most land is reached by its neighbours'
// grid and few grids collide.
constexpr std::size_t onward_delay = 2;
constexpr std::size_t branch_delay = 3;
constexpr double seed_delay_per_block = 3.5;

constexpr double least_stride = 0.4;  // of a block

struct End {
  Vec2 at;  ///< Where the turtle is, which after a snap is not quite where its node is.
  NodeId node = none<NodeId>;
  float stride = 1;           ///< Blocks to go to the next junction.
  std::array<int, 2> cell{};  ///< The grid lines of that junction.
  std::uint8_t axis = 0;      ///< Quarter turns from the grid's east.

  void step_cell() { cell.at(axis % 2) += axis < 2 ? 1 : -1; }
  /// The grid line that it runs along.
  int line() const { return cell.at(1 - (axis % 2)); }
};

class Streets {
 public:
  Streets(const Settings& settings, const Site& site, RoadBuilder& roads, Random draws)
      : settings_(settings), site_(site), roads_(roads), draws_(draws) {}

  void grow() {
    for (const EdgeId edge : roads_.edges()) {
      if (roads_.edge(edge).on_ground()) seed_along(roads_.segment(edge));
    }
    if (roads_.edge_count() == 0)
      seed_at(site_.nearest_land(site_.density.centres.front(), 15).value_or(Vec2{}));
    if (settings_.quays) lay_quays();
    avenues_.serve([&](const End& end) { advance(end, true); });
    streets_.serve([&](const End& end) { advance(end, false); });
  }

 private:
  Vec2 grid_axis(int axis) const { return (axis % 2 == 0 ? east_ : left_of(east_)) * (axis < 2 ? 1 : -1); }
  double block(int axis) const { return blocks_.at(axis % 2); }
  double grid_coordinate(Vec2 p, int axis) const { return dot(p, grid_axis(axis % 2)) / block(axis); }

  bool is_avenue(const End& end) const {
    const double every = std::round(settings_.avenue_every * settings_.block_size / block(end.axis + 1));
    return settings_.avenue_every > 0 && end.line() % std::max(1, static_cast<int>(every)) == 0;
  }

  void seed_along(const Segment& road) {
    for (const std::uint8_t axis : {0, 1}) {
      const double from = grid_coordinate(road.a, axis + 1);
      const double to = grid_coordinate(road.b, axis + 1);
      for (int line = static_cast<int>(std::ceil(std::min(from, to))); line < std::max(from, to); ++line) {
        const Vec2 at = road.at((line - from) / (to - from));
        if (!in_city(at)) continue;
        seed(at, axis, line);
        seed(at, axis + 2, line);
      }
    }
  }

  void seed_at(Vec2 at) {
    for (const std::uint8_t axis : {0, 1, 2, 3}) streets_.add(0, {.at = at, .axis = axis});
  }

  void seed(Vec2 at, std::uint8_t axis, int line) {
    const double sign = axis < 2 ? 1 : -1;
    const double next = std::ceil((sign * grid_coordinate(at, axis)) + least_stride);
    End end{.at = at, .stride = static_cast<float>(next - (sign * grid_coordinate(at, axis))), .axis = axis};
    end.cell.at(axis % 2) = static_cast<int>(sign * next);
    end.cell.at(1 - (axis % 2)) = line;
    if (is_avenue(end)) avenues_.add(waking_time(at), end);
    streets_.add(waking_time(at), end);
  }

  /// Growth spreads from the centres.
  std::size_t waking_time(Vec2 p) const {
    double nearest = infinity;
    for (const Vec2 centre : site_.density.centres) nearest = std::min(nearest, distance(centre, p));
    return static_cast<std::size_t>(seed_delay_per_block * nearest / settings_.block_size);
  }

  void lay_quays() {
    Policy policy = street_policy_;
    policy.meeting = Meeting::cross;
    policy.snap = 8;
    policy.reach = policy.least_length = 0;
    for (const Polyline& bank : bank_lines(site_, 1.3 * settings_.threshold, 22, 45)) {
      for (std::size_t i = 1; i < bank.size(); ++i) roads_.propose(bank[i - 1], bank[i], policy);
    }
  }

  void advance(const End& end, bool avenue) {
    // The global goal: the grid's axis, turned by smooth noise, and at low regularity by chance too.
    const double jitter = draws_.uniform(-0.3, 0.3) * square(disorder_) * (avenue ? 0.5 : 1);
    const Vec2 middle = end.at + grid_axis(end.axis) * (block(end.axis) / 2);
    const Vec2 heading = rotated(grid_axis(end.axis), (amplitude_ * noise_(middle)) + jitter);
    const double reach =
        block(end.axis) *
        (end.stride + (draws_.uniform(-0.35, 0.5) * square(disorder_) * std::min(1.0F, end.stride)));
    const Vec2 target = end.at + heading * reach;

    // The local constraints.
    const Policy& policy = avenue ? avenue_policy_ : street_policy_;
    Outcome built;
    if (in_city(target)) {
      built = end.node == none<NodeId> ? roads_.propose(end.at, target, policy)
                                       : roads_.propose(end.node, target, policy);
    }
    if (!built) {
      if (avenue && end.node != none<NodeId>) streets_.add(waking_time(end.at), end);
      return;
    }
    End next = end;
    next.node = built.end;
    if (!built.joined) {
      next.at = target;
      branch(next, avenue);
    } else if (avenue || crosses_main_road(built)) {
      // It carries on to the junction that it was making for, or to the one after if that is too near.
      const double left = dot(target - roads_.position(built.end), heading) / block(end.axis);
      next.at = target - heading * (left * block(end.axis));
      next.stride = static_cast<float>(left < least_stride ? left + 1 : left);
      if (left < least_stride) next.step_cell();
      (avenue ? avenues_ : streets_).add_after(onward_delay, next);
    }
  }

  void branch(const End& junction, bool on_avenue) {
    const double thinning = disorder_ * mix(0.6, 0.35, site_.density.at(junction.at));
    for (const int quarter_turns : {0, 1, 3}) {
      End next = junction;
      next.axis = static_cast<std::uint8_t>((junction.axis + quarter_turns) % 4);
      next.stride = 1;
      next.step_cell();
      const std::size_t delay = quarter_turns == 0 ? onward_delay : branch_delay;
      if (on_avenue && is_avenue(next)) {
        avenues_.add_after(delay, next);
      } else if (quarter_turns == 0 || !draws_.chance(thinning)) {
        on_avenue ? streets_.add(waking_time(next.at), next) : streets_.add_after(delay, next);
      }
    }
  }

  bool crosses_main_road(const Outcome& built) const {
    if (roads_.degree(built.end) != 3) return false;
    return std::ranges::any_of(roads_.edges_at(built.end),
                               [&](EdgeId edge) { return roads_.class_of(edge).rank == 0; });
  }

  bool in_city(Vec2 p) const { return site_.density.at(p) >= std::max(settings_.threshold, 1e-9); }

  Policy make_policy(RoadClassId road_class, double gap_in_blocks) const {
    // Long blocks are narrow, and their streets must not be taken for doubles of each other.
    const double size = std::min(settings_.block_size, 1.2 * block(1));
    Policy policy = Policy::for_blocks(size, road_class);
    policy.snap = settings_.snap * size;
    policy.parallel_gap = gap_in_blocks * std::min(size, 0.9 * block(1) / settings_.parallel_gap);
    policy.least_angle = from_degrees(settings_.least_angle);
    return policy;
  }

  const Settings& settings_;
  const Site& site_;
  RoadBuilder& roads_;
  Random draws_;
  const double disorder_ = 1 - settings_.regularity;
  const double amplitude_ = disorder_ * from_degrees(settings_.amplitude);
  const Noise noise_{draws_.fork("headings"), settings_.wavelength* settings_.block_size};
  const Vec2 east_ = from_bearing(settings_.bearing + 90);
  const std::array<double, 2> blocks_{settings_.block_size * std::sqrt(settings_.aspect),
                                      settings_.block_size / std::sqrt(settings_.aspect)};
  const Policy street_policy_ = make_policy(road_class::street, settings_.parallel_gap);
  const Policy avenue_policy_ =
      make_policy(road_class::avenue, settings_.parallel_gap* std::max(1, settings_.avenue_every));
  Agenda<End> avenues_;
  Agenda<End> streets_;
};

}  // namespace

void grow_streets(const Settings& settings, const Site& site, RoadBuilder& roads, Random draws) {
  Streets(settings, site, roads, draws).grow();
}

}  // namespace cardo::lsystem
