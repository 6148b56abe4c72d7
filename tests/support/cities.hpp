// Growing cities, and running single plugins, inside a test.
#pragma once

#include <cardo/measures.hpp>
#include <cardo/validators.hpp>

#include "host/pipeline.hpp"

namespace cardo::test {

/// Two centres on a river, 4 km a side, with the default plugins.
extern const std::string harbour;

/// `sets` are as for `--set`. The plugins in tests/fixtures are on the search path. Throws InputError.
Config config_of(const std::string& yaml, const std::vector<std::string>& sets = {});
Result grow(const std::string& yaml, const std::vector<std::string>& sets = {});
/// As `grow`, with every stage after the roads off but the `streets` measure and the road validators.
Result grow_roads(const std::string& yaml, std::vector<std::string> sets = {});

/// Throws if the measure is null.
double figure(const Measurements& measures, const std::string& name);
inline double figure(const Result& result, const std::string& name) {
  return figure(result.report.measures, name);
}
/// The details of the checks that failed; empty if all passed.
std::string failures(const Result& result);
std::string warnings(const Result& result);

/// One plugin on a city made by hand. `use` is as in a config, such as "{use: clark, ring_width: 100}".
Measurements measure(const std::string& use, const City& city);
Findings validate(const std::string& use, const City& city);

/// Streets through the given points. Lines share a node wherever they share a point.
Network network_of(const std::vector<Polyline>& lines);

}  // namespace cardo::test
