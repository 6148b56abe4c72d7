#include <cardo/region.hpp>

namespace cardo {

Region::Region(std::vector<Polygon> polygons) : polygons_(std::move(polygons)) {
  std::erase_if(polygons_, [](const Polygon& polygon) { return area(polygon) <= 0; });
  if (polygons_.empty()) return;
  std::vector<Box> boxes;
  double total_rise = 0;
  for (Polygon& polygon : polygons_) {
    orient(polygon);
    for_each_side(polygon, [&](const Segment& side) {
      sides_.push_back(side);
      boxes.push_back(side.box());
      extent_.add(side.box());
      total_rise += side.box().size().y;
    });
  }
  constexpr double usual_query = 80;  // m
  grid_ = BoxGrid(std::move(boxes), usual_query);

  // With bands as high as the mean side, a side reaches into about two of them.
  const auto count = static_cast<double>(sides_.size());
  bands_.resize(static_cast<std::size_t>(std::clamp(count * extent_.size().y / total_rise, 1.0, count)));
  for (std::uint32_t index = 0; index < sides_.size(); ++index) {
    const Box& box = grid_.box(index);
    for (std::size_t band = band_of(box.min.y); band <= band_of(box.max.y); ++band)
      bands_[band].push_back(index);
  }
}

std::size_t Region::band_of(double y) const {
  const double share = (y - extent_.min.y) / extent_.size().y;
  return std::min(static_cast<std::size_t>(share * static_cast<double>(bands_.size())), bands_.size() - 1);
}

bool Region::contains(Vec2 p) const {
  if (!extent_.contains(p)) return false;
  int turns = 0;
  for (const std::uint32_t index : bands_[band_of(p.y)]) turns += winding(sides_[index], p);
  return turns > 0;
}

bool Region::near_border(const Segment& s, double gap) const {
  bool found = false;
  for_each_border(s.box().grown(gap), [&](const Segment& side) { found = found || distance(s, side) <= gap; });
  return found;
}

std::vector<Interval> Region::stretches(const Segment& s) const {
  std::vector<double> cuts{0, 1};
  for_each_border(s.box(), [&](const Segment& side) {
    // A little longer, so that `s` cannot slip through a corner between two sides.
    if (const auto share = meeting(s, {side.at(-1e-9), side.at(1 + 1e-9)})) cuts.push_back(*share);
  });
  std::ranges::sort(cuts);
  const double size = length(s);
  std::vector<Interval> inside;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const Interval part{cuts[i - 1] * size, cuts[i] * size};
    if (part.size() < 1e-6 || !contains(s.at(mix(cuts[i - 1], cuts[i], 0.5)))) continue;
    if (!inside.empty() && part.low - inside.back().high < 1e-5) {
      inside.back().high = part.high;
    } else {
      inside.push_back(part);
    }
  }
  return inside;
}

}  // namespace cardo
