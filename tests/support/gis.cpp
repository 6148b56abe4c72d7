#include "support/gis.hpp"

#include "host/runner.hpp"
#include "support/cities.hpp"

namespace cardo::test {

std::string path_to(const fs::path& file) { return "path: " + in_yaml(file); }

std::string in_metres(const fs::path& file) { return path_to(file) + ", crs: " + metres_crs; }

std::string run_in(const Scratch& folder, const std::string& command) {
  const Exit exit = folder.shell(std::string("exec 2>&1; METRES='") + metres_crs + "'; " + command);
  if (exit.status != 0) throw std::runtime_error(command + " failed: " + exit.out);
  return exit.out;
}

Placed<Network> read_streets(const DataFile& file, std::optional<LatLon> origin) {
  Config config;
  config.map.origin = origin;
  Observer nobody;
  Log log;
  return Runner(config, nobody, log).read_network(file);
}

Measurements measured(const Network& roads) {
  City city;
  city.roads = roads;
  return measure("streets", city);
}

double length_of(const Network& roads) {
  double total = 0;
  for (const EdgeId id : roads.edges.ids()) total += length(roads.segment(id));
  return total;
}

}  // namespace cardo::test
