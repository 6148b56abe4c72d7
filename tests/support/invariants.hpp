// The RoadBuilder's promises, checked with none of its code.
#pragma once

#include <cardo/network.hpp>
#include <cardo/site.hpp>

namespace cardo::test {

/// The first broken invariant in words; empty if all hold. Dead ends count only once a rule has finished.
std::string broken_invariant(const Site& site, const Network& roads, bool finished = true);

}  // namespace cardo::test
