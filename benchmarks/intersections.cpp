// For each segment in turn: which earlier ones does it cross? Then it is added. All three methods end in the
// same exact predicate, and must give the same pairs.
#include <cardo/random.hpp>

#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

#include <map>

#include "geometry/segment_index.hpp"
#include "suite.hpp"

namespace cardo::bench {
namespace {

using lattice::Span;

/// The streets of a jittered 80 m grid, from the centre outwards. One in twenty overshoots its junction.
std::vector<Span> streets(std::size_t count) {
  const int reach = static_cast<int>(std::sqrt(static_cast<double>(count) / (2 * pi))) + 2;
  const auto junction = [](int x, int y) {
    return Random(1).fork(x).fork(y).point_in(Box::around(Vec2{80.0 * x, 80.0 * y}, 15));
  };
  Random draws(2);
  std::vector<Span> all;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      for (const Vec2 to : {junction(x + 1, y), junction(x, y + 1)}) {
        all.push_back({lattice::nearest(junction(x, y)),
                       lattice::nearest(mix(junction(x, y), to, draws.chance(0.05) ? 2.4 : 1))});
      }
    }
  }
  std::ranges::stable_sort(all, {}, [](const Span& s) { return lattice::squared_distance({}, s.a); });
  all.resize(count);
  return all;
}

/// A checksum of the crossing pairs, whatever their order and however often each is found.
class Answers {
 public:
  void test(const Span& s, const Span& other, std::uint32_t other_id) {
    if (lattice::cross_properly(s, other) && std::ranges::count(found_, other_id) == 0)
      found_.push_back(other_id);
  }
  void close(std::uint64_t id) {
    for (const std::uint32_t other : found_) sum_ += scramble((id << 32U) | other);
    found_.clear();
  }
  std::uint64_t sum() const { return sum_; }

 private:
  std::vector<std::uint32_t> found_;
  std::uint64_t sum_ = 0;
};

std::uint64_t by_brute_force(const std::vector<Span>& spans) {
  Answers answers;
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    const auto box = lattice::Extent::of(spans[i]);
    for (std::uint32_t j = 0; j < i; ++j) {
      if (box.touches(lattice::Extent::of(spans[j]))) answers.test(spans[i], spans[j], j);
    }
    answers.close(i);
  }
  return answers.sum();
}

std::uint64_t by_rtree(const std::vector<Span>& spans) {
  namespace geometry = boost::geometry;
  using Corner = geometry::model::point<double, 2, geometry::cs::cartesian>;
  using Item = std::pair<geometry::model::box<Corner>, std::uint32_t>;
  geometry::index::rtree<Item, geometry::index::quadratic<16>> tree;
  Answers answers;
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    const Box box = lattice::metres(spans[i]).box();
    const Item item{{{box.min.x, box.min.y}, {box.max.x, box.max.y}}, i};
    tree.query(geometry::index::intersects(item.first),
               boost::make_function_output_iterator(
                   [&](const Item& other) { answers.test(spans[i], spans[other.second], other.second); }));
    answers.close(i);
    tree.insert(item);
  }
  return answers.sum();
}

std::uint64_t by_grid(const std::vector<Span>& spans) {
  SegmentIndex index(Box::around(Vec2{}, 40'000));
  Answers answers;
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    index.for_each_near(
        spans[i], 0, [&](const SegmentIndex::Entry& other) { answers.test(spans[i], other.span, other.id); });
    answers.close(i);
    index.insert({spans[i], i});
  }
  return answers.sum();
}

void run(benchmark::State& state, std::uint64_t (*method)(const std::vector<Span>&)) {
  static std::map<std::int64_t, std::uint64_t> first_answers;
  const std::vector<Span> spans = streets(state.range(0));
  std::uint64_t answer = 0;
  for ([[maybe_unused]] auto turn : state) answer = method(spans);
  if (answer == 0 || answer != first_answers.try_emplace(state.range(0), answer).first->second) {
    state.SkipWithError("it found no crossings, or other ones than the first method did");
    return;
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

}  // namespace

void register_intersections() {
  add("intersections/brute_force", 100'000, [](benchmark::State& state) {
    run(state, by_brute_force);
  })->UseRealTime();
  add("intersections/boost_rtree", 1'000'000, [](benchmark::State& state) {
    run(state, by_rtree);
  })->UseRealTime();
  add("intersections/cardo", 1'000'000, [](benchmark::State& state) { run(state, by_grid); })->UseRealTime();
}

}  // namespace cardo::bench
