#include <cardo/terrain.hpp>

namespace {

struct Flat final : cardo::Terrain {
  using Terrain::Terrain;
  const double elevation =
      param("elevation", 0.0, cardo::between(-500, 9000).typical(0, 100), "Height of the ground (m).");

  double height(cardo::Vec2 /*p*/, double /*below*/) const override { return elevation; }
};

}  // namespace

CARDO_PLUGIN(Flat, "flat", 1, "Level, dry ground.")
