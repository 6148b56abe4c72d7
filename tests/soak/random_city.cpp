#include "soak/random_city.hpp"

#include <fmt/format.h>

#include "host/instance.hpp"
#include "support/draws.hpp"

namespace cardo::test {
namespace {

/// Mostly a small town, and now and then a scrap, a strip or a city.
std::string any_map(Random& draws) {
  const double kind = draws.uniform();
  const Interval sides = kind < 0.03   ? Interval{1, 500}
                         : kind < 0.98 ? Interval{500, 2500}
                                       : Interval{2500, 6000};
  const double width = draws.uniform(sides.low, sides.high);
  const double height = draws.chance(0.03) ? draws.uniform(1, 300) : draws.uniform(sides.low, sides.high);
  return fmt::format("{{width: {:.1f}, height: {:.1f}}}", width, height);
}

}  // namespace

RandomCities::RandomCities() {
  const Catalogue catalogue;
  for (const Stage& stage : stages) {
    for (const std::string& name : catalogue.names(stage.kind)) {
      std::vector<ParamSpec> params = declared_params(catalogue.load(stage.kind, name));
      if (std::ranges::any_of(params, &ParamSpec::required)) continue;
      if (stage.kind == Kind::validators) params.clear();  // the judges stay as they are
      plugins_[stage.kind].emplace_back(name, std::move(params));
    }
  }
}

std::string RandomCities::some(Kind kind, std::size_t least, std::size_t most, Random& draws) const {
  std::vector<Declarations> left = plugins_.at(kind);
  std::string entries;
  for (std::size_t count = least + draws.index(most - least + 1); count > 0 && !left.empty(); --count) {
    const auto chosen = left.begin() + static_cast<std::ptrdiff_t>(draws.index(left.size()));
    entries += fmt::format("{}{{use: '{}'", entries.empty() ? "" : ",\n  ", chosen->first);
    for (const ParamSpec& spec : chosen->second) entries += draws.chance(0.7) ? drawn(spec, draws) : "";
    entries += '}';
    left.erase(chosen);
  }
  return entries;
}

std::string RandomCities::config(std::uint64_t number, bool with_tables) const {
  Random draws(number);
  std::string text = fmt::format("seed: {}\n", draws.bits());
  text += fmt::format("map: {}\n", any_map(draws));
  const auto add = [&](Kind kind, std::size_t least, std::size_t most) {
    text += fmt::format("{}: [{}]\n", key_of(kind), some(kind, least, most, draws));
  };
  add(Kind::terrain, 1, 3);
  add(Kind::density, 1, 2);
  add(Kind::roads, 1, draws.chance(0.4) ? 2 : 1);
  for (const Kind kind : {Kind::zoning, Kind::lots, Kind::buildings}) add(kind, 1, 1);
  add(Kind::measures, 1, 2);
  add(Kind::validators, plugins_.at(Kind::validators).size(), plugins_.at(Kind::validators).size());
  if (with_tables) return text + "renderers: tables\n";
  add(Kind::renderers, 0, draws.chance(0.1) ? 1 : 0);  // few, since they take longer than the city
  return text;
}

}  // namespace cardo::test
