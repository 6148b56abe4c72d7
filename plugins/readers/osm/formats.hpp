// Each fills an extract, and throws if the file is cut short; std::invalid_argument if it is whole but
// malformed.
#pragma once

#include "readers/osm/extract.hpp"

namespace cardo::osm {

/// Gives a file's text piece by piece, and then an empty piece.
using Pieces = std::function<std::string()>;

/// With expat, since libosmium's parser keeps what JOSM has deleted, and refuses or skips what Overpass adds.
void read_xml(const Pieces& next, Extract& extract);
/// As Overpass writes it.
void read_json(const Pieces& next, Extract& extract);
void read_pbf(const std::filesystem::path& path, Extract& extract);

}  // namespace cardo::osm
