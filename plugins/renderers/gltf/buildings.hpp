#pragma once

#include <cardo/city.hpp>

#include "renderers/gltf/mesh.hpp"

namespace cardo::gltf {

/// Its walls reach down to the lowest ground round it.
void add_building(const City& city, const Building& building, Mesh& mesh);

}  // namespace cardo::gltf
