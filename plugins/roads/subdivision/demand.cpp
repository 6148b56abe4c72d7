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
      fringe_(draws.fork("fringe"), 5 * settings.block_size) {
  // Small blocks are the many, so contrast alone would shorten the median street. This undoes that.
  double blocks = 0;
  double log_sizes = 0;
  for_each_sample(site.map.box(), 96, [&](Vec2 p) {
    const double size = block_size(p) / settings.block_size;
    blocks += 1 / square(size);
    log_sizes += std::log(size) / square(size);
  });
  if (blocks > 0) scale_ = std::exp(-log_sizes / blocks);
}

double Demand::block_size(Vec2 p) const {
  const double sparseness = (2.2 * (0.8 - std::sqrt(site_.density.at(p)))) + (1.6 * patches_(p));
  // The floor keeps room for houses in the smallest blocks.
  return settings_.block_size * scale_ * std::exp(settings_.contrast * std::max(sparseness, -0.3));
}

bool Demand::wants(RoadClassId road_class, Vec2 p) const {
  const double least = std::max(1e-9, settings_.threshold * (road_class < road_class::street ? 0.5 : 1));
  const double density = site_.density.at(p);
  return density >= 2 * least || density >= least * (1 + fringe_(p));
}

double Demand::blocks_in(const Outline& outline, int samples_across) const {
  const Box box = bounds(outline);
  double blocks = 0;
  for_each_sample(box, samples_across, [&](Vec2 p) {
    if (contains(outline, p)) blocks += box.size().x * box.size().y / square(samples_across * block_size(p));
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
