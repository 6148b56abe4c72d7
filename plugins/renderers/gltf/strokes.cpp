#include "renderers/gltf/strokes.hpp"

#include <map>

namespace cardo::gltf {
namespace {

/// The ends of segment i are 2i and 2i + 1.
using End = std::size_t;

End other_end(End end) { return end ^ 1U; }

Vec2 place_of(std::span<const Segment> segments, End end) {
  return end % 2 == 0 ? segments[end / 2].a : segments[end / 2].b;
}

/// For each end, the one by which its line goes on. At a junction, the straightest pairs go first.
std::vector<std::optional<End>> partners_of(std::span<const Segment> segments) {
  const auto heading = [&](End end) {
    return unit(place_of(segments, other_end(end)) - place_of(segments, end));
  };
  std::map<std::pair<double, double>, std::vector<End>> junctions;
  std::vector<std::tuple<double, End, End>> pairs;
  for (End end = 0; end < 2 * segments.size(); ++end) {
    std::vector<End>& arms = junctions[{place_of(segments, end).x, place_of(segments, end).y}];
    for (const End arm : arms) {
      if (const double cosine = dot(heading(arm), heading(end)); cosine < 0)
        pairs.emplace_back(cosine, arm, end);
    }
    arms.push_back(end);
  }
  std::ranges::sort(pairs);
  std::vector<std::optional<End>> partners(2 * segments.size());
  for (const auto& [cosine, one, other] : pairs) {
    if (partners[one] || partners[other]) continue;
    partners[one] = other;
    partners[other] = one;
  }
  return partners;
}

}  // namespace

std::vector<Polyline> strokes_of(std::span<const Segment> segments) {
  const std::vector<std::optional<End>> partners = partners_of(segments);
  std::vector<bool> used(segments.size());
  std::vector<Polyline> strokes;
  const auto follow = [&](std::optional<End> end) {
    Polyline line{place_of(segments, *end)};
    for (; end && !used[*end / 2]; end = partners[other_end(*end)]) {
      const Vec2 next = place_of(segments, other_end(*end));
      if (next == line.front()) break;
      used[*end / 2] = true;
      line.push_back(next);
    }
    if (line.size() > 1) strokes.push_back(std::move(line));
  };
  for (End end = 0; end < partners.size(); ++end) {
    if (!partners[end]) follow(end);
  }
  // What is left are rings.
  for (End end = 0; end < partners.size(); ++end) follow(end);
  return strokes;
}

}  // namespace cardo::gltf
