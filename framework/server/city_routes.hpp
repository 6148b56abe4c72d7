// `cardo serve CONFIG`: the viewer's page, and what its live controls ask for. docs/serve.md lists the routes.
//
// Only workers load plugins. The server keeps no city, so pages do not disturb each other.
#pragma once

#include <filesystem>

#include "server/http.hpp"

namespace cardo::server {

/// Each run may take `seconds`, or any time for 0. Throws InputError if the config has a mistake.
void add_city_routes(Server& server, const std::filesystem::path& config, double seconds);

}  // namespace cardo::server
