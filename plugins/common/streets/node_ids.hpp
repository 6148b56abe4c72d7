// Columns such as `from` and `to` may name a line's nodes, or anything else.
#pragma once

#include "common/streets/noding.hpp"

namespace cardo::streets {

/// Drops the ids if they do not behave as those of nodes. Otherwise brings together the ends that have one id
/// and lie up to 10 m apart.
void check_node_ids(std::vector<DrawnLine>& lines);

}  // namespace cardo::streets
