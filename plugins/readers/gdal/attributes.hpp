// What a feature's attributes say of its street, under the names that OSMnx, Geofabrik and Cardo give them.
#pragma once

#include "geo/street_plan.hpp"
#include "readers/gdal/layer.hpp"
#include "support/python_list.hpp"

namespace cardo::gis {

struct StreetAttributes {
  geo::StreetTags tags;
  bool starts_at_crossing = false;
  bool ends_at_crossing = false;
};

/// Finds the columns once. Their names may be in either case.
class StreetFields {
 public:
  explicit StreetFields(const OGRFeatureDefn& fields) : fields_(&fields) {}

  StreetAttributes read(const OGRFeature& feature) const {
    StreetAttributes street{{text(feature, class_), text(feature, name_), text(feature, bridge_),
                             text(feature, tunnel_), level(feature)},
                            is_set(feature, u_crossing_),
                            is_set(feature, v_crossing_)};
    if (is_set(feature, width_)) street.tags.width = feature.GetFieldAsDouble(width_);
    return street;
  }

 private:
  /// The first of them that there is, or -1.
  int find(std::initializer_list<const char*> names) const {
    for (const char* name : names) {
      if (const int index = fields_->GetFieldIndex(name); index >= 0) return index;
    }
    return -1;
  }

  static bool is_set(const OGRFeature& feature, int field) {
    return field >= 0 && feature.GetFieldAsDouble(field) != 0;
  }

  std::string text(const OGRFeature& feature, int field) const {
    if (field < 0 || !feature.IsFieldSetAndNotNull(field)) return {};
    if (feature.GetFieldDefnRef(field)->GetType() == OFTStringList)
      return CSLGetField(feature.GetFieldAsStringList(field), 0);
    const std::string given = feature.GetFieldAsString(field);
    // OSMnx writes a list where it has merged ways that differ.
    return CPLString(is_cardos_ ? given : from_python_list(given).front()).Trim();
  }

  /// QGIS puts the names of merged files in a column `layer`, and those may begin with digits.
  std::string level(const OGRFeature& feature) const {
    const std::string given = text(feature, level_);
    const bool is_level =
        CPLGetValueType(given.c_str()) != CPL_VALUE_STRING && std::abs(CPLAtof(given.c_str())) <= 100;
    return is_level ? given : std::string();
  }

  const OGRFeatureDefn* fields_;
  int u_crossing_ = find({"u_crossing"});
  int v_crossing_ = find({"v_crossing"});
  bool is_cardos_ = u_crossing_ >= 0;
  int class_ = is_cardos_ ? find({"class"}) : find({"highway", "fclass", "class"});
  int name_ = find({"name"});
  int bridge_ = find({"bridge"});
  int tunnel_ = find({"tunnel"});
  /// Elsewhere, as in a drawing, a layer is not a height.
  int level_ =
      find({"bridge", "tunnel", "highway"}) >= 0 ? find({is_cardos_ ? "level" : "layer", "level"}) : -1;
  /// Other files give it in any unit, and for each street where Cardo needs it for a class.
  int width_ = is_cardos_ ? find({"width"}) : -1;
};

}  // namespace cardo::gis
