// What exactness costs: the test for a crossing on whole millimetres, and the same formula on metres in
// doubles.
#include <cardo/random.hpp>

#include "host/stopwatch.hpp"
#include "segments.hpp"
#include "suite.hpp"

namespace cardo::bench {
namespace {

using Pair = std::array<lattice::Span, 2>;

bool crosses(const lattice::Span& s, const lattice::Span& t) { return lattice::cross_properly(s, t); }

bool crosses(const Segment& s, const Segment& t) {
  const auto straddles = [](const Segment& line, const Segment& other) {
    const double a = cross(line.b - line.a, other.a - line.a);
    const double b = cross(line.b - line.a, other.b - line.a);
    return (a < 0 && b > 0) || (a > 0 && b < 0);
  };
  return straddles(s, t) && straddles(t, s);
}

/// Both lie in one block, anywhere in a city. If `touching`, the second ends in the middle of the first.
std::vector<Pair> pairs(std::size_t count, bool touching) {
  Random draws(5);
  std::vector<Pair> all(count);
  for (Pair& pair : all) {
    const Box block = Box::around(draws.point_in(Box::around(Vec2{}, 30'000)), 40);
    const auto point = [&] { return lattice::nearest(draws.point_in(block)); };
    pair = {{{point(), point()}, {point(), point()}}};
    auto& [first, second] = pair;
    if (touching) first.b = {(2 * second.b.x) - first.a.x, (2 * second.b.y) - first.a.y};
  }
  return all;
}

template <class Shape>
Benchmark on(Shape (*convert)(const lattice::Span&)) {
  return [convert](std::int64_t size) {
    std::vector<std::array<Shape, 2>> shapes;
    std::int64_t expected = 0;
    for (const auto& [s, t] : pairs(size, false)) {
      shapes.push_back({convert(s), convert(t)});
      expected += lattice::cross_properly(s, t) ? 1 : 0;
    }
    const auto wrong = std::ranges::count_if(
        pairs(size, true), [&](const Pair& pair) { return crosses(convert(pair[0]), convert(pair[1])); });
    return [shapes, expected, wrong] {
      const Stopwatch watch;
      const auto found =
          std::ranges::count_if(shapes, [](const auto& pair) { return crosses(pair[0], pair[1]); });
      const double seconds = watch.seconds();
      if (found != expected) throw std::runtime_error("it differs from the exact test on ordinary pairs");
      const auto count = static_cast<double>(shapes.size());
      return Turn{seconds, count, {{"wrong_share", static_cast<double>(wrong) / count}}};
    };
  };
}

}  // namespace

void add_predicates(const Suite& suite) {
  suite.add("predicate/doubles", {10'000, million}, on<Segment>(lattice::metres));
  suite.add("predicate/exact", {10'000, million}, on<lattice::Span>([](const lattice::Span& s) { return s; }));
}

}  // namespace cardo::bench
