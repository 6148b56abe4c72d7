#include "lots/parcels/geos.hpp"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>

namespace cardo::parcels {
namespace {

/// A context serves one thread at a time. This thread's lasts as long as the thread.
GEOSContextHandle_t geos() {
  thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> context(GEOS_init_r(),
                                                                                             GEOS_finish_r);
  return context.get();
}

struct Destroy {
  void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(geos(), geometry); }
};

/// Null after an operation that failed.
using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

GEOSCoordSequence* sequence_of(std::span<const Vec2> points, bool closed) {
  const auto count = static_cast<unsigned>(points.size() + (closed ? 1 : 0));
  GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(geos(), count, 2);
  for (unsigned i = 0; i < count; ++i) {
    const Vec2 p = points[i % points.size()];
    GEOSCoordSeq_setXY_r(geos(), sequence, i, p.x, p.y);
  }
  return sequence;
}

Geometry to_geos(const Polygon& polygon) {
  const auto ring = [](const Outline& outline) {
    return GEOSGeom_createLinearRing_r(geos(), sequence_of(outline, true));
  };
  std::vector<GEOSGeometry*> holes(polygon.holes.size());
  std::ranges::transform(polygon.holes, holes.begin(), ring);
  return Geometry(
      GEOSGeom_createPolygon_r(geos(), ring(polygon.outer), holes.data(), static_cast<unsigned>(holes.size())));
}

Geometry band_round(const std::vector<Segment>& lines, double gap) {
  std::vector<GEOSGeometry*> parts(lines.size());
  std::ranges::transform(lines, parts.begin(), [](const Segment& line) {
    return GEOSGeom_createLineString_r(geos(), sequence_of(std::array{line.a, line.b}, false));
  });
  const Geometry all(GEOSGeom_createCollection_r(geos(), GEOS_MULTILINESTRING, parts.data(),
                                                 static_cast<unsigned>(parts.size())));
  const Geometry chains(GEOSLineMerge_r(geos(), all.get()));
  if (!chains) return nullptr;
  constexpr double mitre_limit = 1.5;
  return Geometry(
      GEOSBufferWithStyle_r(geos(), chains.get(), gap, 8, GEOSBUF_CAP_SQUARE, GEOSBUF_JOIN_MITRE, mitre_limit));
}

Outline outline_of(const GEOSGeometry* ring) {
  const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(geos(), ring);
  Outline outline(GEOSGeomGetNumPoints_r(geos(), ring) - 1);
  for (unsigned i = 0; i < outline.size(); ++i)
    GEOSCoordSeq_getXY_r(geos(), sequence, i, &outline[i].x, &outline[i].y);
  return outline;
}

std::vector<Polygon> polygons_of(const GEOSGeometry* geometry) {
  std::vector<Polygon> polygons;
  for (int i = 0; i < GEOSGetNumGeometries_r(geos(), geometry); ++i) {
    const GEOSGeometry* part = GEOSGetGeometryN_r(geos(), geometry, i);
    if (GEOSGeomTypeId_r(geos(), part) != GEOS_POLYGON || GEOSisEmpty_r(geos(), part) != 0) continue;
    Polygon& polygon = polygons.emplace_back(Polygon{outline_of(GEOSGetExteriorRing_r(geos(), part))});
    for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos(), part); ++hole)
      polygon.holes.push_back(outline_of(GEOSGetInteriorRingN_r(geos(), part, hole)));
    orient(polygon);
  }
  return polygons;
}

}  // namespace

std::optional<std::vector<Polygon>> clear_parts(const Polygon& shape, const Obstacles& obstacles) {
  Geometry land = to_geos(shape);
  for (const auto& [gap, lines] : obstacles) {
    const Geometry band = band_round(lines, gap);
    if (!land || !band) return std::nullopt;
    land.reset(GEOSDifference_r(geos(), land.get(), band.get()));
  }
  if (!land) return std::nullopt;
  return polygons_of(land.get());
}

}  // namespace cardo::parcels
