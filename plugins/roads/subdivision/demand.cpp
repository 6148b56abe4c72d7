#include "roads/subdivision/demand.hpp"

namespace cardo::subdivision {

template <class Visit>
void Demand::for_each_sample(const Box& box, int across, Visit&& visit) const {
  for (int row = 0; row < across; ++row) {
    for (int column = 0; column < across; ++column) {
      const Vec2 p = box.min + Vec2{box.size().x * (column + 0.5), box.size().y * (row + 0.5)} / across;
      if (wants(road_class::street, p)) visit(p);
    }
  }
}

Demand::Demand(const Settings& settings, const Site& site, Random draws)
    : settings_(settings),
      site_(site),
      patches_(draws.fork("patches"), 9 * settings.block_size),
      fringe_(Noise(draws.fork("fringe"), 5 * settings.block_size)) {
  // Small blocks are the many, so contrast alone would shorten the median street. This undoes that.
  double blocks = 0;
  double log_sizes = 0;
  for_each_sample(site.map.box(), 96, [&](Vec2 p) {
    const BlockShape shape = block(p);
    blocks += 1 / shape.area();
    log_sizes += std::log(shape.size() / settings.block_size) / shape.area();
  });
  if (blocks > 0) scale_ = std::exp(-log_sizes / blocks);
}

Demand::Demand(const Demand& whole, const Site& rest)
    : settings_(whole.settings_), site_(rest), patches_(whole.patches_), scale_(whole.scale_) {}

BlockShape Demand::block(Vec2 p) const {
  const double density = site_.density.at(p);
  const double sparseness = (3 * (0.75 - std::sqrt(density))) + (mix(4, 2, density) * patches_(p));
  // Blocks grow mostly in length, since a house needs the same depth anywhere.
  const double growth = settings_.contrast * std::clamp(sparseness, -0.6, 2.0);
  const double size = settings_.block_size * scale_;
  const double elongation = std::sqrt(settings_.aspect);
  return {size * elongation * std::exp(1.2 * growth), size / elongation * std::exp(0.5 * growth)};
}

BlockShape Demand::block_in(const Outline& outline) const {
  const Vec2 middle = bounds(outline).centre();
  const double area = signed_area(outline);
  BlockShape least = block(middle);
  for (std::size_t i = 0; i < 4 && area < 1.5 * least.area(); ++i) {
    const BlockShape other = block(mix(middle, outline[i * outline.size() / 4], 0.4));
    if (other.area() < least.area()) least = other;
  }
  return least;
}

bool Demand::wants(RoadClassId road_class, Vec2 p) const {
  const double least = std::max(1e-9, settings_.threshold * (road_class < road_class::street ? 0.5 : 1));
  const double density = site_.density.at(p);
  return density >= 2 * least || density >= least * (fringe_ ? 1 + (*fringe_)(p) : 1);
}

double Demand::blocks_in(const Outline& outline, int samples_across) const {
  const Box box = bounds(outline);
  double blocks = 0;
  for_each_sample(box, samples_across, [&](Vec2 p) {
    if (contains(outline, p))
      blocks += box.size().x * box.size().y / (square(samples_across) * block(p).area());
  });
  return blocks;
}

bool Demand::reaches(const Outline& outline) const {
  if (std::ranges::any_of(outline, [&](Vec2 p) { return wants(road_class::avenue, p); })) return true;
  const Box box = bounds(outline);
  if (std::ranges::any_of(site_.density.centres, [&](Vec2 p) { return contains(outline, p); })) return true;
  bool found = false;
  const double across = std::clamp(length(box.size()) / (2 * settings_.block_size), 2.0, 32.0);
  for_each_sample(box, static_cast<int>(across), [&](Vec2 /*p*/) { found = true; });
  return found;
}

}  // namespace cardo::subdivision
