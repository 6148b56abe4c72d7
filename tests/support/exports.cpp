#include "support/exports.hpp"

#include <cardo/renderers.hpp>

#include <gtest/gtest.h>

#include "support/gis.hpp"

namespace cardo::test {

City odd_town(std::optional<LatLon> origin) {
  City city;
  city.map.origin = origin;
  Network& roads = city.roads = network_of({{{0, -100}, {0, 0}, {0, 100}},
                                            {{50, 100}, {50, 0}, {50, -100}},
                                            {{-100, 0}, {0, 0}, {50, 0}, {100, 0}},
                                            {{-100, 0}, {-100, 100}, {0, 100}, {50, 100}, {100, 100}, {100, 0}},
                                            {{100, 0}, {200, 20}, {200, -20}, {100, 0}}});
  for (const int i : {0, 1}) {
    roads.edges.at(i).level = 2;
    roads.edges.at(i).bridge = true;
  }
  for (const int i : {2, 3}) roads.edges.at(i).level = -1;
  for (Node& node : roads.nodes) node.crossing = node.position == Vec2{0, 0} || node.position == Vec2{50, 0};
  roads.edges.at(4).road_class = roads.classes.add({.name = "boulevard", .width = 30});
  roads.edges.annotate(EdgeId{4}, "name", odd_name);
  roads.edges.annotate(EdgeId{4}, "Level", 0.25);
  city.faces = find_faces(roads);
  const Polygon plot = rectangle(Box{{-90, 10}, {-10, 90}});
  city.lots.add({plot, EdgeId{4}});
  city.buildings.add({{plot.outer, {rectangle(Box{{-70, 30}, {-30, 70}}).outer}}, LotId{0}, 4, 12.5});
  city.ground.water = Region({rectangle(Box{{-50, -300}, {50, -200}})});
  return city;
}

void expect_the_same_measures(const City& city, const fs::path& file, double tolerance) {
  const Measurements back = measured(read_streets({file}).content);
  for (const Figure& figure : measure("streets", city).figures) {
    const double value = figure.value.value_or(-1);
    EXPECT_NEAR(back[figure.name].value_or(-1), value, tolerance * std::max(1.0, value)) << figure.name;
  }
}

void export_to(const Scratch& folder, const City& city, const std::string& renderers) {
  Result result;
  result.city = city;
  Output output(folder.path());
  Observer nobody;
  render(config_of("renderers: " + renderers), result, output, nobody);
}

}  // namespace cardo::test
