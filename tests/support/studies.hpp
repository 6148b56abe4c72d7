// Running studies with the real program, and reading their tables with a CSV library.
#pragma once

#include "support/files.hpp"

namespace cardo::test {

using Record = std::map<std::string, std::string>;

std::vector<Record> read_table(const fs::path& file);
std::vector<std::string> column_of(const fs::path& file, const std::string& name);
/// Without its line break.
std::string last_line(const Exit& exit);

/// Six small cities, with no stage after the roads.
inline const std::string two_rules = R"(
base: {map: {width: 900, height: 900}, zoning: [], lots: [], buildings: [], measures: [streets]}
seeds: 3
vary: {roads: [lsystem, {use: tensor, aspect: 2}]}
)";

}  // namespace cardo::test
