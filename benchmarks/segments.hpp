// The workloads of the intersection tests. Each runs from the centre outwards, as a city grows.
#pragma once

#include <filesystem>
#include <vector>

#include "geometry/lattice.hpp"

namespace cardo::bench {

using Spans = std::vector<lattice::Span>;

/// The streets of a jittered 80 m grid. One in twenty overshoots its junction.
Spans even_streets(std::size_t count);
/// The same, squeezed to 10 m blocks in the middle and stretched to over 200 m at the edge. One in 500 is a
/// highway in any direction, as long as 5% to 50% of the city's radius.
Spans core_and_highways(std::size_t count);
/// An exact 80 m grid whose streets repeat, overlap along their length and end on each other. Its diagonals run
/// through the junctions.
Spans degenerate_grid(std::size_t count);
/// At most `count` of the edges of a real network.
Spans real_streets(const std::filesystem::path& file, std::size_t count);

}  // namespace cardo::bench
