// Faces and lines by material, in glTF's axes: x east, y up and z south.
#pragma once

#include <cardo/polygon.hpp>

#include <boost/container_hash/hash.hpp>

#include <map>
#include <unordered_map>

#include "renderers/gltf/materials.hpp"

namespace cardo::gltf {

struct Point {
  Vec2 at;
  double z = 0;
};

struct Primitive {
  /// x, y, z and the feature's id.
  using Vertex = std::array<float, 4>;

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::unordered_map<Vertex, std::uint32_t, boost::hash<Vertex>> known;
  bool is_lines = false;
};

class Mesh {
 public:
  /// What is added from here on belongs to this row of a layer.
  void begin_feature(std::size_t row) { features_.push_back(row); }

  /// A convex face, anticlockwise as it is seen. Triangles without area are left out.
  void add_face(Material material, std::span<const Point> corners);
  void add_face(Material material, std::initializer_list<Point> corners) {
    add_face(material, std::span(corners.begin(), corners.size()));
  }
  /// It faces up. `plan` has its inside on the left, here and for walls.
  void add_floor(Material material, const Polygon& plan, double z);
  /// Down from the line between `a` and `b`. It faces to the right of that line.
  void add_wall(Material material, Point a, Point b, double foot_of_a, double foot_of_b) {
    add_face(material, {{a.at, foot_of_a}, {b.at, foot_of_b}, b, a});
  }
  /// They face outwards, and into the courtyards.
  void add_walls(Material material, const Polygon& plan, double foot, double top);
  void add_line(Material material, Point a, Point b);

  const std::map<Material, Primitive>& primitives() const { return primitives_; }
  const std::vector<std::size_t>& features() const { return features_; }

 private:
  Primitive::Vertex vertex_at(Point p) const;

  std::map<Material, Primitive> primitives_;
  std::vector<std::size_t> features_;
};

}  // namespace cardo::gltf
