#include "host/real_city.hpp"

namespace cardo {

Result measure_file(const DataFile& file, const Config& config, Observer& observer) {
  Result result;
  Runner runner(config, observer, result.log);
  Placed<Network> read = runner.read_network(file);
  City& city = result.city;
  city.name = file.path.filename();
  city.map = read.map(1);
  city.density.centres = {Vec2{}};
  city.roads = std::move(read.content);
  result.report.measures = run_measures(runner, city);
  return result;
}

}  // namespace cardo
