#include <cardo/density.hpp>
#include <cardo/sampling.hpp>

#include "gis/drape.hpp"

namespace {

using namespace cardo;

struct RasterDensity final : DensityField {
  using DensityField::DensityField;
  const gis::RasterFileParams source = group<gis::RasterFileParams>();
  const double level = param("level", 1.0, between(0, 1e6).typical(0.5, 2),
                             "Its peak on the map, as a weight beside other listed densities.");
  const double exponent = param("exponent", 1.0, between(0.05, 20).typical(0.4, 2),
                                "Values are raised to this power; under 1, thin suburbs gain on the centre.");

  const gis::RasterFile raster{source.file, source.band, gis::RasterFile::Stretch::if_unplaced};
  gis::Drape people;
  double peak = 0;

  std::optional<Map> extent() const override { return gis::extent_of(raster, map()); }

  double people_at(Vec2 p) const { return people.covers(p) ? people.at(p) : 0; }

  void prepare(const Site& /*site*/) override {
    people = gis::Drape(raster, map(), [](gis::Cells& cells) {
      for (float& value : cells.values) value = value > 0 ? value : 0;
    });
    peak = Raster(map().box(), sample_spacing(map()), [&](Vec2 p) { return people_at(p); }).highest();
  }

  double at(Vec2 p) const override { return peak > 0 ? level * std::pow(people_at(p) / peak, exponent) : 0; }
};

}  // namespace

CARDO_PLUGIN(RasterDensity, "raster", 1,
             "A population raster, or a picture stretched over the map in which white is densest.")
