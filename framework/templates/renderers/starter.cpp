#include <cardo/renderers.hpp>

#include <ostream>

using namespace cardo;

struct Wireframe final : Renderer {
  using Renderer::Renderer;
  const double scale = param("scale", 1.0, above(0), "The file's units to a metre.");

  void render(const City& city, const Report& /*report*/, Output& output) const override {
    output.write("starter.obj", [&](std::ostream& out) {
      out << std::fixed << "o roads\n";
      for (const Node& node : city.roads.nodes)
        out << "v " << node.position.x * scale << ' ' << node.z * scale << ' ' << -node.position.y * scale
            << '\n';
      for (const Edge& edge : city.roads.edges)
        out << "l " << index_of(edge.u) + 1 << ' ' << index_of(edge.v) + 1 << '\n';
    });
  }
};
CARDO_PLUGIN(Wireframe, "starter", 1, "The centre lines of the roads as a Wavefront OBJ file, with y up.")
