#include "contract/contract.hpp"

#include <fmt/core.h>
#include <tbb/global_control.h>

#include "host/digest.hpp"
#include "support/gis.hpp"

namespace cardo::test {
namespace {

/// The ends of a range are where faults hide, so they come up often.
double draw_number(const ParamSpec& spec, Random& draws) {
  const double value =
      mix(spec.typical().low, spec.typical().high, std::clamp(draws.uniform(-0.15, 1.15), 0.0, 1.0));
  return spec.type == ParamType::integer ? std::round(value)
                                         : std::clamp(value, spec.typical().low, spec.typical().high);
}

std::optional<fs::path> find_sample(const std::string& name) {
  for (const fs::directory_entry& file : fs::directory_iterator(in_source("tests/contract/samples"))) {
    if (file.path().stem() == name) return file.path();
  }
  return std::nullopt;
}

}  // namespace

const std::string rough_town = R"(
map: {width: 2400, height: 2000}
terrain: [hills, coast, river]
density: {use: centres, count: 2, radius: 600}
validators: [euler, crossings, coverage, lots, grade]
)";

std::string sample_file(const std::string& name) {
  if (const std::optional<fs::path> file = find_sample(name)) return in_metres(*file);
  throw std::runtime_error(name + " needs a file; add one of that name to tests/contract/samples");
}

std::vector<std::string> self_contained(Kind kind) {
  std::vector<std::string> names = Catalogue().names(kind);
  std::erase_if(names, [](const std::string& name) { return find_sample(name).has_value(); });
  return names;
}

std::string Contract::entry(Kind kind, int draw) {
  std::string params;
  Random draws = Random(draw).fork(GetParam());
  for (const ParamSpec& spec : declared_params(Catalogue().load(kind, GetParam()))) {
    if (spec.type == cardo::ParamType::path) params += ", " + sample_file(GetParam());
    if (draw == 0 || spec.name == "band") continue;  // which depends on the file
    if (spec.type == cardo::ParamType::number || spec.type == cardo::ParamType::integer)
      params += fmt::format(", {}: {}", spec.name, draw_number(spec, draws));
    if (spec.type == cardo::ParamType::flag) params += fmt::format(", {}: {}", spec.name, draws.chance(0.5));
    if (spec.type == cardo::ParamType::choice)
      params += fmt::format(", {}: {}", spec.name, spec.choices[draws.index(spec.choices.size())]);
  }
  return fmt::format("{{use: {}{}}}", GetParam(), params);
}

std::string Contract::use(Kind kind, int draw) { return fmt::format("{}={}", key_of(kind), entry(kind, draw)); }

std::string digest_on_threads(std::size_t threads, const std::string& yaml,
                              const std::vector<std::string>& sets) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return digest(grow(yaml, sets).city);
}

}  // namespace cardo::test
