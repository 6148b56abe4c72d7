// Small GIS files, and GDAL's own programs, which convert them and judge what Cardo writes.
#pragma once

#include <cardo/data_file.hpp>
#include <cardo/network.hpp>
#include <cardo/report.hpp>

#include "support/files.hpp"

namespace cardo::test {

/// A coordinate system whose coordinates are those of a map with this origin.
inline constexpr LatLon metres_origin{45, 9};
inline constexpr const char* metres_crs = "+proj=sterea +lat_0=45 +lon_0=9 +datum=WGS84";
/// A `--set` that gives the map that origin.
inline constexpr const char* at_metres_origin = "map.origin={lat: 45, lon: 9}";

/// `path: FILE`, for the inside of a YAML map.
std::string path_to(const fs::path& file);
/// The same, with the `crs` for a file in `metres_crs`.
std::string in_metres(const fs::path& file);

/// Runs a shell command in the folder, in which $METRES is `metres_crs`, and gives all that it prints. Throws
/// if it fails.
std::string run_in(const Scratch& folder, const std::string& command);

/// What the readers make of a file, round `origin` or else round its own middle.
Placed<Network> read_streets(const DataFile& file, std::optional<LatLon> origin = {});
/// By `streets`.
Measurements measured(const Network& roads);
double length_of(const Network& roads);

}  // namespace cardo::test
