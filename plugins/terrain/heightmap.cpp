#include <cardo/sampling.hpp>
#include <cardo/terrain.hpp>

#include "gis/drape.hpp"
#include "terrain/heightmap/shores.hpp"
#include "terrain/heightmap/voids.hpp"

namespace {

using namespace cardo;

struct Heightmap final : Terrain {
  using Terrain::Terrain;
  const gis::RasterFileParams source = group<gis::RasterFileParams>();
  const double water_level = param("water_level", 0.0, between(-10'000, 10'000).typical(0, 20),
                                   "Ground that is no higher than this is under water (m).");
  const double least_pond = param("least_pond", 2500.0, at_least(0).typical(0, 10'000),
                                  "Smaller ponds and islets are taken for noise in the heights (m2).");
  const double scale =
      param("scale", 1.0, between(0, 1000).typical(0.3, 2),
            "Metres for each unit of the raster, such as 0.3048 for feet that it does not declare.");
  const bool stretch =
      param("stretch", false, "Stretch the raster over the map, as for a picture with no place on Earth.");

  const gis::RasterFile raster{source.file, source.band,
                               stretch ? gis::RasterFile::Stretch::always : gis::RasterFile::Stretch::never};
  gis::Drape heights;
  const Ground* ground_below = nullptr;

  std::optional<Map> extent() const override { return gis::extent_of(raster, map()); }

  void prepare(const Ground& below) override {
    ground_below = &below;
    heights = gis::Drape(raster, map(), [&](gis::Cells& cells) {
      // Files often mark voids with -9999 or -32768, and do not say so.
      constexpr double highest = 9000;
      for (float& value : cells.values)
        value = std::abs(value * scale) <= highest ? static_cast<float>(value * scale) : NAN;
      if (!heightmap::fill_voids(cells)) {
        throw InputError(raster.file.path.string() +
                         " has no height within 9,000 m of sea level on the map; check its `scale`");
      }
    });
  }

  /// The water's surface hides its bed.
  double height(Vec2 p, double below) const override { return std::max(below + heights.at(p), water_level); }

  std::vector<Polygon> water() const override {
    const Raster above_water(gis::Drape::box_of(map()), sample_spacing(map()),
                             [&](Vec2 p) { return ground_below->height.at(p) + heights.at(p) - water_level; });
    return heightmap::flooded(above_water, least_pond);
  }
};

}  // namespace

CARDO_PLUGIN(Heightmap, "heightmap", 1,
             "Real ground from any raster that GDAL reads, with water up to a level.")
