#include "gis/source.hpp"

#include <fmt/format.h>

#include <fstream>

namespace cardo::gis {
namespace {

namespace fs = std::filesystem;

bool has_extension(const std::string& name, const char* extension) {
  return EQUAL(CPLGetExtension(name.c_str()), extension);
}

/// A GeoPackage has no way to name no coordinate system, and names an undefined one.
bool is_on_earth(const OGRSpatialReference* crs) {
  return crs != nullptr && (crs->IsGeographic() != 0 || crs->IsProjected() != 0 || crs->IsGeocentric() != 0) &&
         !STARTS_WITH_CI(crs->GetName(), "Undefined");
}

}  // namespace

Source::Source(DataFile file, unsigned kind) : file_(std::move(file)) {
  // GDAL takes other names for URLs and connection strings.
  const std::string path = fs::absolute(file_.path);
  if (!std::ifstream(path)) throw error("cannot be read: " + std::generic_category().message(errno));
  if (std::error_code ignored; fs::is_empty(path, ignored)) throw error("is empty");

  open(path, kind);
  if (!dataset_ && has_extension(path, "gz")) open("/vsigzip/" + path, kind);
  if (!dataset_ && has_extension(path, "zip")) open_in_zip("/vsizip/{" + path + "}", kind);
  check();
  if (!dataset_) {
    const bool wants_raster = kind == GDAL_OF_RASTER;
    open(path, wants_raster ? GDAL_OF_VECTOR : GDAL_OF_RASTER);
    if (dataset_)
      throw error(wants_raster ? "holds features; expected a raster"
                               : "is a raster; expected lines or polygons");
    throw error("is truncated, or in no format that GDAL reads");
  }
  if (kind == GDAL_OF_RASTER && (dataset_->GetRasterCount() == 0 || !file_.layer.empty())) open_subdataset();
}

void Source::open(const std::string& name, unsigned kind) {
  // A driver ignores an option with @ that is not its own. GML's would write a schema beside the user's file.
  constexpr std::array<const char*, 3> options{"@WRITE_GFS=NO", "@GEOM_POSSIBLE_NAMES=geometry,geom,the_geom",
                                               nullptr};
  failures_.forget();
  dataset_.reset(GDALDataset::Open(name.c_str(), kind, nullptr, options.data()));
}

void Source::open_in_zip(const std::string& archive, unsigned kind) {
  const CPLStringList listing(VSIReadDirRecursive(archive.c_str()));
  std::vector<std::string> members;
  for (int i = 0; i < listing.size(); ++i) {
    const std::string name = listing[i];
    if (name.ends_with('/') || name.starts_with("__MACOSX") || has_extension(name, "dbf") ||
        has_extension(name, "shx") || has_extension(name, "ovr"))
      continue;
    open(fmt::format("{}/{}", archive, name), kind);
    if (dataset_ || failures_.any()) members.push_back(name);
  }
  if (members.empty()) return;
  // A folder of Shapefiles is one data set, with a layer for each.
  open(members.size() == 1 ? archive + "/" + members.front() : archive, kind);
  if (!dataset_ && members.size() > 1)
    throw error(fmt::format("holds several files ({}); unpack the one to read", fmt::join(members, ", ")));
}

void Source::open_subdataset() {
  const CPLStringList listing(CSLDuplicate(dataset_->GetMetadata("SUBDATASETS")));
  if (listing.empty() && dataset_->GetRasterCount() > 0)
    throw error("is a single raster; leave `layer` out, or choose a `band`");
  std::vector<std::string> names;
  while (const char* address = listing[fmt::format("SUBDATASET_{}_NAME", names.size() + 1).c_str()]) {
    names.emplace_back(std::strrchr(address, ':') + 1);
    if (names.back() != file_.layer) continue;
    open(address, GDAL_OF_RASTER);
    check();
    if (dataset_ && dataset_->GetRasterCount() > 0) return;
  }
  throw layer_error(names, "rasters");
}

Transformation Source::to_degrees(const OGRSpatialReference* own) const {
  OGRSpatialReference given;
  given.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  if (!file_.crs.empty()) {
    given.SetFromUserInput(file_.crs.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get());
    if (!is_on_earth(&given)) {
      throw InputError(fmt::format(
          "{}: crs \"{}\" is no coordinate system that PROJ knows; expected EPSG:CODE, a PROJ string or WKT",
          file_.path.string(), file_.crs));
    }
  } else if (!is_on_earth(own)) {
    throw error(
        "names no coordinate system (CRS); give it with `crs: EPSG:CODE` beside the path, or with --crs");
  }
  OGRSpatialReference degrees;
  degrees.SetWellKnownGeogCS("WGS84");
  degrees.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  Transformation transformation(OGRCreateCoordinateTransformation(file_.crs.empty() ? own : &given, &degrees));
  if (!transformation)
    throw error("has a coordinate system that leads to no place on Earth: " + failures_.cause());
  transformation->SetEmitErrors(false);
  return transformation;
}

void Source::check(bool found_nothing) const {
  if (!failures_.any() && !found_nothing) return;
  if (failures_.are_remote()) throw error("points at a server, and only local files are read");
  if (failures_.any()) throw error(fmt::format("is truncated or damaged ({})", failures_.cause()));
}

InputError Source::error(const std::string& complaint) const {
  return InputError{file_.path.string() + " " + complaint};
}

InputError Source::layer_error(const std::vector<std::string>& names, const char* things) const {
  if (names.empty()) return error(fmt::format("holds no {}", things));
  const std::string fault = file_.layer.empty() ? fmt::format("has several layers of {}", things)
                                                : fmt::format("has no layer \"{}\" of {}", file_.layer, things);
  return error(fmt::format("{}; choose one of \"{}\" with `layer: NAME` beside the path, or with --layer",
                           fault, fmt::join(names, "\", \"")));
}

}  // namespace cardo::gis
