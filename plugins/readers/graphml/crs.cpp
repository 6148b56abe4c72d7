#include "readers/graphml/crs.hpp"

#include <cardo/error.hpp>

#include <boost/algorithm/string/predicate.hpp>

#include "support/python_list.hpp"

namespace cardo::graphml {
namespace {

/// From {'proj': 'utm', 'zone': 20, 'south': True} to +south +zone=20 +proj=utm +type=crs.
std::string as_proj_string(const std::string& dictionary) {
  std::string text = "+type=crs";
  for (std::string item : from_python_list("[" + dictionary.substr(1, dictionary.size() - 2) + "]")) {
    if (item.ends_with(":False")) continue;
    if (item.ends_with(":True")) item.resize(item.rfind(':'));
    if (const std::size_t colon = item.find(':'); colon != std::string::npos) item[colon] = '=';
    text.insert(0, "+" + item + " ");
  }
  return text;
}

std::string for_proj(std::string name) {
  if (name.starts_with('{') && name.find("\"type\"") == std::string::npos) name = as_proj_string(name);
  constexpr std::string_view by_code = "+init=";
  if (boost::istarts_with(name, "+init=epsg:"))
    return name.substr(by_code.size(), name.find(' ') - by_code.size());
  return name;
}

}  // namespace

Crs::Crs(const std::string& name) {
  PJ_CONTEXT* context = context_.get();
  proj_context_set_enable_network(context, 0);
  proj_log_level(context, PJ_LOG_NONE);
  const Operation by_authority(proj_create_crs_to_crs(context, for_proj(name).c_str(), "EPSG:4326", nullptr),
                               proj_destroy);
  if (by_authority) operation_.reset(proj_normalize_for_visualization(context, by_authority.get()));
  if (!operation_) {
    throw InputError("\"" + name.substr(0, 200) +
                     "\" is no coordinate system that PROJ knows; give one with `crs: EPSG:CODE` beside the "
                     "path, or with --crs");
  }
}

LatLon Crs::to_degrees(Vec2 point) const {
  const PJ_XY place = proj_trans(operation_.get(), PJ_FWD, proj_coord(point.x, point.y, 0, HUGE_VAL)).xy;
  return {place.y, place.x};
}

}  // namespace cardo::graphml
