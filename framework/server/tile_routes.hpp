// `cardo serve tiles.json`: the page and the HTTP API that docs/tiles.md describes.
#pragma once

#include <filesystem>

#include "server/http.hpp"

namespace cardo::server {

/// Whether `file` is meant as a tile map, even a damaged one, and not as a config, which may be JSON too.
bool is_tile_map(const std::filesystem::path& file);

/// Throws InputError if the map cannot be read.
void check_tile_map(const std::filesystem::path& file);

/// Throws InputError if the map cannot be read, or another server has it.
void add_tile_routes(Server& server, const std::filesystem::path& file);

}  // namespace cardo::server
