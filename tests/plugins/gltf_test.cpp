// city.glb, judged by Khronos's validator and read back with tinygltf.
#include <gmock/gmock.h>
#include <tiny_gltf.h>

#include <cstring>
#include <set>

#include "host/plinths.hpp"
#include "support/exports.hpp"
#include "support/gis.hpp"

namespace cardo::test {
namespace {

using testing::ElementsAre;

struct Triangle {
  Outline plan;
  std::array<double, 3> z{};
  std::string layer;
  std::string material;

  /// In space, from its shadows on the three planes.
  double area() const {
    const auto from_the_side = [&](double Vec2::* axis) {
      return signed_area(Outline{{plan[0].*axis, z[0]}, {plan[1].*axis, z[1]}, {plan[2].*axis, z[2]}});
    };
    return std::hypot(signed_area(plan), from_the_side(&Vec2::x), from_the_side(&Vec2::y));
  }

  double height_at(Vec2 p) const {
    double sum = 0;
    for (std::size_t i = 0; i < 3; ++i) sum += z.at(i) * cross(plan[(i + 1) % 3] - p, plan[(i + 2) % 3] - p);
    return sum / (2 * signed_area(plan));
  }
};

class Model {
 public:
  explicit Model(const City& city) {
    const Scratch here;
    export_to(here, city, "gltf");
    EXPECT_EQ(snapshot(here.path()).size(), 1);
    EXPECT_EQ(run_in(here, "node '" + in_source("tests/support/validate_gltf.mjs").string() + "' city.glb"),
              "");
    std::string error;
    EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromFile(&file, &error, &error, here / "city.glb")) << error;
    for (const int layer : file.nodes.at(0).children) {
      for (const int tile : file.nodes[layer].children) {
        for (const tinygltf::Primitive& primitive : file.meshes[file.nodes[tile].mesh].primitives)
          add(primitive, file.nodes[layer].name);
      }
    }
  }

  /// The faces over or under a point that are not upright, from the lowest up.
  std::vector<std::pair<double, std::string>> stack_at(Vec2 p) const {
    std::vector<std::pair<double, std::string>> stack;
    for (const Triangle& it : triangles) {
      if (contains(it.plan, p) && std::abs(signed_area(it.plan)) > 1e-6)
        stack.emplace_back(it.height_at(p), it.layer + " " + it.material);
    }
    std::ranges::sort(stack);
    return stack;
  }

  tinygltf::Model file;
  std::vector<Triangle> triangles;

 private:
  template <class Value>
  Value item(int accessor, std::size_t index) const {
    Value value;
    const std::size_t start = file.bufferViews[file.accessors[accessor].bufferView].byteOffset;
    std::memcpy(&value, &file.buffers[0].data.at(start + (index * sizeof value)), sizeof value);
    return value;
  }

  void add(const tinygltf::Primitive& primitive, const std::string& layer) {
    if (primitive.mode != TINYGLTF_MODE_TRIANGLES) return;
    const tinygltf::Accessor& indices = file.accessors[primitive.indices];
    for (std::size_t i = 0; i < indices.count; ++i) {
      if (i % 3 == 0) triangles.push_back({{}, {}, layer, file.materials[primitive.material].name});
      const std::size_t vertex = indices.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT
                                     ? item<std::uint32_t>(primitive.indices, i)
                                     : item<std::uint16_t>(primitive.indices, i);
      const auto [east, up, south] = item<std::array<float, 3>>(primitive.attributes.at("POSITION"), vertex);
      triangles.back().plan.push_back({east, -south});
      triangles.back().z.at(i % 3) = up;
    }
  }
};

std::vector<std::string> names_in(const std::vector<std::pair<double, std::string>>& stack) {
  std::vector<std::string> names(stack.size());
  std::ranges::transform(stack, names.begin(), [](const auto& it) { return it.second; });
  return names;
}

TEST(Gltf, StacksTheLevelsAndKeepsCourtyardsAndAttributes) {
  const Model model(odd_town(LatLon{60, 25}));
  const auto flyover = model.stack_at({0.3, 0.4});
  ASSERT_THAT(names_in(flyover), ElementsAre("roads asphalt", "bridges concrete", "bridges asphalt"));
  EXPECT_GT(flyover[1].first - flyover[0].first, 4.5);
  EXPECT_THAT(names_in(model.stack_at({50.3, 0.4})), ElementsAre("tunnels asphalt", "roads asphalt"));
  EXPECT_THAT(names_in(model.stack_at({150.1, 10.2})), ElementsAre("roads asphalt")) << "the loop";
  EXPECT_THAT(names_in(model.stack_at({0.1, -250.3})), ElementsAre("water water"));
  EXPECT_THAT(names_in(model.stack_at({-50.1, 50.3})), ElementsAre("ground ground")) << "the courtyard";
  EXPECT_EQ(model.stack_at({-80.1, 50.3}).back(), std::pair(12.5, std::string("buildings flat_roof")));

  const auto extras = [&](const std::string& node) {
    return std::ranges::find(model.file.nodes, node, &tinygltf::Node::name)->extras;
  };
  EXPECT_EQ(extras("centre_lines_0").Get("name").Get(4).Get<std::string>(), odd_name);
  EXPECT_EQ(extras("buildings_0").Get("floors").Get(0).GetNumberAsInt(), 4);
  EXPECT_EQ(model.file.nodes.at(0).extras.Get("lat").GetNumberAsDouble(), 60);
}

TEST(Gltf, OnHillsTheSurfaceIsOneSheetAndBuildingsReachIt) {
  const City city = grow(
                        "{map: {width: 900, height: 800, origin: {lat: 48, lon: 11}}, terrain: [hills, river], "
                        "density: uniform,"
                        " lots: parcels, buildings: massing}")
                        .city;
  ASSERT_GT(city.ground.height.highest() - city.ground.height.lowest(), 10);
  ASSERT_GT(city.buildings.size(), 100);
  const Model model(city);
  double covered = 0;
  for (const Triangle& it : model.triangles) {
    ASSERT_GT(it.area(), 5e-7) << it.layer;
    if (it.layer != "ground" && it.layer != "roads" && it.material != "water") continue;
    covered += std::abs(signed_area(it.plan));
    ASSERT_GT(signed_area(it.plan), -0.001) << "it faces down";
    if (it.material == "water") continue;
    ASSERT_NEAR(it.z[0], city.ground.height.at(it.plan[0]), 0.001);
  }
  EXPECT_NEAR(covered, city.map.area(), 0.5);

  Random draws(1);
  for (int i = 0; i < 30; ++i) {
    const auto edge = static_cast<EdgeId>(draws.index(city.roads.edges.size()));
    const Segment road = city.roads.segment(edge);
    EXPECT_THAT(
        model.stack_at(city.map.box().grown(-0.1).clamp(road.at(0.013) + Vec2{0.11, 0.07})).back().second,
        testing::EndsWith("asphalt"));

    const Vec2 corner = city.buildings.at(draws.index(city.buildings.size())).footprint.outer.front();
    double foot = infinity;
    for (const Triangle& it : model.triangles) {
      if (it.layer == "buildings" && distance(it.plan[0], corner) < 0.001) foot = std::min(foot, it.z[0]);
    }
    EXPECT_LE(foot, model.stack_at(corner).front().first + 0.001);
  }
}

TEST(Gltf, HasNoTriangleWithoutAreaWhereCornersLieInLine) {
  const Model model(
      grow("{map: {width: 500, height: 500}, terrain: flat, density: uniform, buildings: massing, "
           "zoning: {use: density_bands, high_rise: 1, mid_rise: 0, industry: 0}, "
           "roads: {use: grid, block_size: 60}, lots: {use: parcels, lot_area: 3000}}")
          .city);
  ASSERT_GT(model.triangles.size(), 1000);
  for (const Triangle& it : model.triangles) ASSERT_GT(it.area(), 5e-7) << it.layer;
}

TEST(Gltf, PutsThePlinthBetweenTheLowestAndTheHighestGround) {
  City city = odd_town(std::nullopt);
  city.map = {.width = 700, .height = 700};
  city.ground.height = Raster(city.map.box(), 10, [](Vec2 p) { return 50 + (p.y / 20); });
  stand_on_plinths(city);
  std::map<std::string, std::set<double>> heights;
  for (const Triangle& it : Model(city).triangles) heights[it.material].insert(it.z.begin(), it.z.end());
  EXPECT_THAT(heights["plinth"], ElementsAre(testing::Le(50.5), 54.5));
  EXPECT_THAT(heights["plaster"], ElementsAre(54.5, 67));
}

TEST(Gltf, PavesEveryRoadOfATangleAndOfARing) {
  City city;
  city.map = {.width = 300, .height = 300};
  std::vector<Polyline> lines(1);
  for (int i = 0; i <= 12; ++i) lines[0].push_back(Vec2{-90, 0} + from_bearing(30 * (i % 12)) * 30);
  for (int i = 0; i < 7; ++i) lines.push_back({{50, 0}, Vec2{50, 0} + from_bearing(50 * i) * 60});
  city.roads = network_of(lines);
  const Model model(city);
  for (const EdgeId id : city.roads.edges.ids()) {
    const Vec2 middle = city.roads.segment(id).at(0.5) + Vec2{0.11, 0.07};
    EXPECT_THAT(names_in(model.stack_at(middle)), ElementsAre("roads asphalt")) << index_of(id);
  }
  EXPECT_THAT(names_in(model.stack_at({-90.1, 0.2})), ElementsAre("ground ground"));
}

}  // namespace
}  // namespace cardo::test
