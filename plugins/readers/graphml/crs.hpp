// A file's own coordinates as degrees, with PROJ.
#pragma once

#include <cardo/map.hpp>

#include <proj.h>

#include <memory>
#include <string>

namespace cardo::graphml {

class Crs {
 public:
  /// `name` is anything that PROJ knows, or the Python dictionary that OSMnx wrote before its version 0.12.
  /// Throws an InputError.
  explicit Crs(const std::string& name);

  /// x is the easting or the longitude, whatever order the authority gives them. Not finite if out of range.
  LatLon to_degrees(Vec2 point) const;

 private:
  using Operation = std::unique_ptr<PJ, decltype(&proj_destroy)>;

  std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context_{proj_context_create(),
                                                                        proj_context_destroy};
  Operation operation_{nullptr, proj_destroy};
};

}  // namespace cardo::graphml
