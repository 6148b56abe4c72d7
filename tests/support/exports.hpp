// A town that is hard to export, and what every format must give back.
#pragma once

#include "support/cities.hpp"
#include "support/files.hpp"

namespace cardo::test {

inline const std::string odd_name = "L'Étoile \"<&>\" \\ \t100%";

/// Two parallel streets, a loop, a flyover and a tunnel across them, and a house with a courtyard. Edge 4 is a
/// boulevard of that name.
City odd_town(std::optional<LatLon> origin);

/// `renderers` is as in a config.
void export_to(const Scratch& folder, const City& city, const std::string& renderers);

/// Of `streets`, for the network that Cardo reads from the file. The tolerance is relative above 1.
void expect_the_same_measures(const City& city, const fs::path& file, double tolerance);

}  // namespace cardo::test
