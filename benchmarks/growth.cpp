#include "town.hpp"

namespace cardo::bench {

void add_growth(const Suite& suite) {
  for (const std::string& rule : self_sufficient(Kind::roads)) {
    if (rule == "least_cost") continue;  // which joins towns, and fills no map
    suite.add("growth/" + rule, to_million, Town{{"roads=" + rule}, "edge_count", {Kind::roads}});
  }
  suite.add("scale/lsystem", {100'000, million, 10 * million}, [](std::int64_t size) {
    static const std::map<std::int64_t, double> sides{{100'000, 19e3}, {million, 60e3}, {10 * million, 180e3}};
    return [side = sides.at(size)] {
      return Town{{"roads={use: lsystem, regularity: 0.6, block_size: 80}"}, "edge_count"}.grow(side);
    };
  });
}

}  // namespace cardo::bench
