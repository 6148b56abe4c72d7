// The one layer of lines or of polygons that the user means.
#pragma once

#include <cardo/context.hpp>

#include <ogrsf_frmts.h>

#include <span>

#include "gis/source.hpp"

namespace cardo::gis {

class SourceLayer {
 public:
  enum class Holds : std::uint8_t { lines, polygons };

  SourceLayer(const DataFile& file, Holds holds);

  const OGRFeatureDefn& fields() const { return *layer_->GetLayerDefn(); }
  /// Calls `visit` for each feature that has a shape, and warns of those that have none.
  void for_each(Context& context,
                const std::function<void(const OGRFeature&, const OGRGeometry&)>& visit) const;
  /// To longitudes (x) and latitudes (y).
  void to_degrees(std::span<Vec2> points) const;
  bool is_geographic() const { return to_degrees_->GetSourceCS()->IsGeographic() != 0; }
  /// A map with no origin takes that of a file in Cardo's own projection, so the city comes back where it was.
  Map placing(Map map) const;

 private:
  Source source_;
  OGRLayer* layer_;
  Transformation to_degrees_;
};

}  // namespace cardo::gis
