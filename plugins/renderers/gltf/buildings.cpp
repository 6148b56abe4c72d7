#include "renderers/gltf/buildings.hpp"

#include "renderers/gltf/surface.hpp"

namespace cardo::gltf {
namespace {

/// By form.
constexpr std::array walls{Material::plaster, Material::brick, Material::glass, Material::cladding,
                           Material::plaster};

void add_roof(const Roof& roof, double z, Material wall, Mesh& mesh) {
  const auto eave = [&](std::size_t corner) { return Point{roof.eaves.at(corner), z}; };
  const Point a{roof.ridge.a, z + roof.rise};
  const Point b{roof.ridge.b, z + roof.rise};
  const auto add_end = [&](Point left, Point right, Point peak) {
    const bool is_gable = distance(Segment{left.at, right.at}, peak.at) < 0.05;
    mesh.add_face(is_gable ? wall : Material::tiles, {left, right, peak});
  };
  mesh.add_face(Material::tiles, {eave(0), eave(1), b, a});
  mesh.add_face(Material::tiles, {eave(2), eave(3), a, b});
  add_end(eave(1), eave(2), b);
  add_end(eave(3), eave(0), a);
}

}  // namespace

void add_building(const City& city, const Building& building, Mesh& mesh) {
  const Material wall = walls.at(index_of(city.zone_of(building).form));
  Polygon plan = building.footprint;
  orient(plan);
  double foot = std::min(building.base, lowest_surface(city.ground.height, bounds(plan)));
  if (building.plinth > 0) {
    const double ground_floor = building.base + building.plinth;
    mesh.add_walls(Material::plinth, plan, foot, ground_floor);
    foot = ground_floor;
  }
  const auto raise_to = [&](double height) {
    const double top = building.base + height;
    mesh.add_walls(wall, plan, foot, top);
    mesh.add_floor(Material::flat_roof, plan, top);
    foot = top;
  };
  for (const Tier& tier : building.tiers) {
    raise_to(building.height_of_floors(tier.floors_below));
    plan = tier.plan;
    orient(plan);
  }
  raise_to(building.height);
  for (const Roof& roof : building.roofs) add_roof(roof, foot, wall, mesh);
}

}  // namespace cardo::gltf
