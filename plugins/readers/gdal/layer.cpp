#include "readers/gdal/layer.hpp"

#include <fmt/core.h>

#include "geo/features.hpp"
#include "gis/shapes.hpp"

namespace cardo::gis {
namespace {

/// Formats such as GeoJSON and KML mix kinds in one layer, so only the features can tell.
bool has(OGRLayer& layer, SourceLayer::Holds holds) {
  const bool lines = holds == SourceLayer::Holds::lines;
  const OGRwkbGeometryType type = wkbFlatten(OGR_GT_GetLinear(layer.GetGeomType()));
  const std::array suitable{wkbUnknown, wkbGeometryCollection, lines ? wkbLineString : wkbPolygon,
                            lines ? wkbMultiLineString : wkbMultiPolygon};
  if (std::ranges::find(suitable, type) == suitable.end()) return false;
  for (const OGRFeatureUniquePtr& feature : layer) {
    const OGRGeometry* shape = feature->GetGeometryRef();
    if (shape != nullptr && !(lines ? lines_in(*shape).empty() : polygons_in(*shape).empty())) return true;
  }
  return false;
}

OGRLayer* choose(const Source& source, SourceLayer::Holds holds) {
  const std::string& wanted = source.file().layer;
  OGRLayer* chosen = wanted.empty() ? nullptr : source.dataset().GetLayerByName(wanted.c_str());
  if (chosen != nullptr && has(*chosen, holds)) return chosen;
  std::vector<std::string> names;
  for (OGRLayer* layer : source.dataset().GetLayers()) {
    if (!has(*layer, holds)) continue;
    names.emplace_back(layer->GetName());
    chosen = layer;
  }
  source.check(names.empty());
  const bool lines = holds == SourceLayer::Holds::lines;
  if (names.empty() && lines) throw source.error("holds no streets: none of its layers has lines");
  if (names.size() != 1 || !wanted.empty()) throw source.layer_error(names, lines ? "lines" : "polygons");
  return chosen;
}

}  // namespace

SourceLayer::SourceLayer(const DataFile& file, Holds holds)
    : source_(file, GDAL_OF_VECTOR),
      layer_(choose(source_, holds)),
      to_degrees_(source_.to_degrees(layer_->GetSpatialRef())) {}

void SourceLayer::for_each(Context& context,
                           const std::function<void(const OGRFeature&, const OGRGeometry&)>& visit) const {
  std::size_t count = 0;
  std::size_t shapeless = 0;
  for (const OGRFeatureUniquePtr& feature : *layer_) {
    source_.check();
    if (count++ % 4096 == 0) context.progress(0);
    if (const OGRGeometry* shape = feature->GetGeometryRef()) {
      visit(*feature, *shape);
    } else {
      ++shapeless;
    }
  }
  source_.check();
  if (shapeless > 0) {
    context.warn(fmt::format("{}: left out {} of {} features, for having no geometry",
                             source_.file().path.string(), shapeless, count));
  }
}

void SourceLayer::to_degrees(std::span<Vec2> points) const {
  for (Vec2& point : points) {
    const Vec2 given = point;
    const bool moved = is_finite(given) && to_degrees_->Transform(1, &point.x, &point.y) != 0;
    if (moved && std::abs(point.x) <= 360 && std::abs(point.y) <= 90) continue;
    throw source_.error(fmt::format(
        "has the point ({}, {}), which is no place on Earth in {}; give the right coordinate system "
        "(CRS) with `crs: EPSG:CODE` beside the path, or with --crs",
        given.x, given.y, to_degrees_->GetSourceCS()->GetName()));
  }
}

Map SourceLayer::placing(Map map) const {
  const OGRSpatialReference& crs = *to_degrees_->GetSourceCS();
  if (!map.origin && EQUAL(crs.GetName(), geo::local_crs_name))
    map.origin = {crs.GetNormProjParm(SRS_PP_LATITUDE_OF_ORIGIN), crs.GetNormProjParm(SRS_PP_CENTRAL_MERIDIAN)};
  return map;
}

}  // namespace cardo::gis
