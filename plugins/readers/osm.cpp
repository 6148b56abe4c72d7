// OpenStreetMap's streets, read with libosmium. Nodes are joined by id alone, and ids may come in any order.
#include <cardo/readers.hpp>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/core.h>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/osm/node.hpp>
#include <osmium/osm/way.hpp>

#include "geo/highways.hpp"
#include "geo/street_plan.hpp"

namespace {

using namespace cardo;

struct Format {
  const char* ending;
  const char* name;  ///< libosmium's.
};

constexpr std::array<Format, 5> formats{
    {{".osm", "osm"}, {".osm.gz", "osm.gz"}, {".osm.bz2", "osm.bz2"}, {".osm.pbf", "pbf"}, {".pbf", "pbf"}}};

constexpr std::size_t most_nodes = 100'000'000;

/// All the nodes of a file, and those of its ways that are streets.
class Extract {
 public:
  void add(const osmium::Node& node) {
    if (node.visible() && node.location().is_defined()) points_.push_back({node.id(), node.location()});
  }

  void add(const osmium::Way& way) {
    const auto tag = [&](const char* key) { return way.tags().get_value_by_key(key, ""); };
    if (!way.visible() || geo::find_highway(tag("highway")) == nullptr || way.tags().has_tag("area", "yes"))
      return;
    Way& street =
        ways_.emplace_back(Way{{tag("highway"), tag("name"), tag("bridge"), tag("tunnel"), tag("layer")}});
    for (const osmium::NodeRef& node : way.nodes()) {
      street.nodes.push_back(node.ref());
      // Overpass's `out geom` gives the places with the way, and no nodes.
      if (node.location().is_defined()) points_.push_back({node.ref(), node.location()});
    }
  }

  std::size_t node_count() const { return points_.size(); }

  /// A way is split where a node is missing.
  void draw(geo::StreetPlan& plan) {
    std::ranges::stable_sort(points_, {}, &Point::id);
    std::vector<NodeId> drawn(points_.size(), none<NodeId>);
    for (const Way& way : ways_) {
      std::vector<NodeId> run;
      for (const osmium::object_id_type id : way.nodes) {
        const auto point = std::ranges::lower_bound(points_, id, {}, &Point::id);
        if (point == points_.end() || point->id != id) {
          plan.add_street(std::exchange(run, {}), way.tags);
          continue;
        }
        NodeId& node = drawn[point - points_.begin()];
        if (node == none<NodeId>)
          node = plan.add_node({point->at.lat_without_check(), point->at.lon_without_check()});
        run.push_back(node);
      }
      plan.add_street(run, way.tags);
    }
  }

 private:
  struct Point {
    osmium::object_id_type id;
    osmium::Location at;
  };
  struct Way {
    geo::StreetTags tags;
    std::vector<osmium::object_id_type> nodes{};
  };

  std::vector<Point> points_;
  std::vector<Way> ways_;
};

struct Osm final : Reader {
  using Reader::Reader;

  std::vector<std::string> extensions() const override {
    std::vector<std::string> endings(formats.size());
    std::ranges::transform(formats, endings.begin(), &Format::ending);
    return endings;
  }

  Extract extract(const std::filesystem::path& path) const {
    const auto fits = [&](const Format& format) { return boost::iends_with(path.string(), format.ending); };
    osmium::thread::Pool pool;
    // libosmium would fetch a relative path that looks like a URL.
    osmium::io::Reader reader(osmium::io::File(absolute(path), std::ranges::find_if(formats, fits)->name), pool,
                              osmium::osm_entity_bits::node | osmium::osm_entity_bits::way);
    Extract found;
    while (const osmium::memory::Buffer buffer = reader.read()) {
      context().progress(static_cast<double>(reader.offset()) / static_cast<double>(reader.file_size()));
      for (const osmium::Node& node : buffer.select<osmium::Node>()) found.add(node);
      for (const osmium::Way& way : buffer.select<osmium::Way>()) found.add(way);
      if (found.node_count() > most_nodes) {
        throw std::length_error(fmt::format(
            "it has over {} million nodes; cut out a city, as with `osmium extract`", most_nodes / 1'000'000));
      }
    }
    reader.close();
    return found;
  }

  Placed<Network> read_network(const DataFile& file) const override {
    if (!file.layer.empty() || !file.crs.empty())
      context().warn(file.path.string() + ": OSM files have no use for a layer or a crs");
    geo::StreetPlan plan(file.path);
    try {
      extract(file.path).draw(plan);
    } catch (const Cancelled&) {
      throw;
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::length_error& error) {
      throw InputError(fmt::format("{}: {}", file.path.string(), error.what()));
    } catch (const std::exception& error) {
      throw InputError(fmt::format("{} is truncated, damaged or not in the format of its name: {}",
                                   file.path.string(), error.what()));
    }
    Placed<Network> streets = std::move(plan).finish(map());
    streets.credit = osm_credit;
    return streets;
  }
};

}  // namespace

CARDO_PLUGIN(Osm, "osm", 1, "The streets of an OpenStreetMap file: .osm, .osm.gz, .osm.bz2 or .osm.pbf.")
