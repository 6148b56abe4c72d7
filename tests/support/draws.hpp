// Random parameters from the ranges that plugins call typical.
#pragma once

#include <cardo/param_spec.hpp>
#include <cardo/random.hpp>

namespace cardo::test {

/// Such as ", width: 31.5", for the inside of a YAML map. Empty unless it is a number, a flag or a choice.
std::string drawn(const ParamSpec& spec, Random& draws);

}  // namespace cardo::test
