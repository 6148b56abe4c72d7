#include "support/draws.hpp"

#include <fmt/core.h>

namespace cardo::test {
namespace {

/// The ends of a range are where faults hide, so they come up often.
double draw_number(const ParamSpec& spec, Random& draws) {
  const auto [low, high] = spec.typical();
  const double value = mix(low, high, std::clamp(draws.uniform(-0.15, 1.15), 0.0, 1.0));
  return spec.type == ParamType::integer ? std::round(value) : std::clamp(value, low, high);
}

}  // namespace

std::string drawn(const ParamSpec& spec, Random& draws) {
  const auto key_with = [&](const auto& value) { return fmt::format(", {}: {}", spec.name, value); };
  switch (spec.type) {
    case ParamType::number:
    case ParamType::integer: return key_with(draw_number(spec, draws));
    case ParamType::flag: return key_with(draws.chance(0.5));
    case ParamType::choice: return key_with(spec.choices[draws.index(spec.choices.size())]);
    default: return {};
  }
}

}  // namespace cardo::test
