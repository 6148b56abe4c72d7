#include <cardo/region.hpp>

namespace cardo {

namespace {

std::size_t band_of(double y, const Box& box, std::size_t bands) {
  return std::min(static_cast<std::size_t>((y - box.min.y) / box.size().y * static_cast<double>(bands)),
                  bands - 1);
}

}  // namespace

Region::Region(std::vector<Polygon> polygons) : polygons_(std::move(polygons)) {
  std::erase_if(polygons_, [](const Polygon& polygon) { return area(polygon) <= 0; });
  std::vector<Box> polygon_boxes;
  std::vector<Box> side_boxes;
  for (Polygon& polygon : polygons_) {
    orient(polygon);
    const auto first = static_cast<std::uint32_t>(sides_.size());
    Box& box = polygon_boxes.emplace_back();
    double total_rise = 0;
    for_each_side(polygon, [&](const Segment& side) {
      sides_.push_back(side);
      box.add(side_boxes.emplace_back(side.box()));
      total_rise += side.box().size().y;
    });
    // With bands as high as the mean side, a side reaches into about two of them.
    const auto count = static_cast<double>(sides_.size() - first);
    Bands& bands =
        bands_.emplace_back(static_cast<std::size_t>(std::max(1.0, count * box.size().y / total_rise)));
    for (std::uint32_t side = first; side < sides_.size(); ++side) {
      const std::size_t last = band_of(side_boxes[side].max.y, box, bands.size());
      for (std::size_t band = band_of(side_boxes[side].min.y, box, bands.size()); band <= last; ++band)
        bands[band].push_back(side);
    }
  }
  constexpr double usual_query = 80;  // m
  polygon_grid_ = BoxGrid(std::move(polygon_boxes));
  side_grid_ = BoxGrid(std::move(side_boxes), usual_query);
}

bool Region::contains(Vec2 p) const {
  int turns = 0;
  polygon_grid_.for_each({p, p}, [&](std::size_t polygon) {
    const Bands& bands = bands_[polygon];
    for (const std::uint32_t side : bands[band_of(p.y, polygon_grid_.box(polygon), bands.size())])
      turns += winding(sides_[side], p);
  });
  return turns > 0;
}

bool Region::overlaps(const Box& box) const {
  bool found = contains(box.centre());
  for_each_border(box, [&](const Segment& side) { found = found || clipped(side, box).has_value(); });
  return found;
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
