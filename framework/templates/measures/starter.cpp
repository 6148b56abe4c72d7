#include <cardo/measures.hpp>

using namespace cardo;

struct TallShare final : Measure {
  using Measure::Measure;
  const double tall = param("tall", 20.0, above(0), "The height from which a building counts (m).");

  Measurements measure(const City& city) const override {
    const auto count = std::ranges::count_if(
        city.buildings, [&](const Building& it) { return it.height_above_plinth() >= tall; });
    Measurements result;
    result.add("starter_tall_share", city.buildings.empty() ? undefined
                                                            : static_cast<double>(count) /
                                                                  static_cast<double>(city.buildings.size()));
    return result;
  }
};
CARDO_PLUGIN(TallShare, "starter", 1, "The share of the buildings that are tall.")
