// CSV as RFC 4180 has it, with LF line ends. Lengths are in metres, to the millimetre.
#include <cardo/csv.hpp>
#include <cardo/renderers.hpp>

#include <fmt/format.h>

#include <ostream>

namespace {

using namespace cardo;

class Csv {
 public:
  explicit Csv(std::ostream& out) : out_(&out) {}

  template <class... Values>
  void add(const Values&... values) {
    ((write(values), buffer_.push_back(',')), ...);
  }

  void end_row() {
    buffer_[buffer_.size() - 1] = '\n';
    out_->write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    buffer_.clear();
  }

 private:
  void append(std::string_view text) { buffer_.append(text); }

  template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void write(Whole value) {
    append(fmt::format_int(static_cast<std::int64_t>(value)).c_str());
  }

  void write(double metres) {
    fmt::format_to(fmt::appender(buffer_), "{}", (std::round(metres * 1000) / 1000) + 0.0);
  }

  void write(const std::string& text) { append(csv_field(text)); }

  void write(const Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) write(*text);
    if (const auto* number = std::get_if<double>(&cell); number != nullptr && std::isfinite(*number))
      append(fmt::to_string(*number));
  }

  void write(const Outline& outline) {
    for (std::size_t i = 0; i <= outline.size(); ++i) {
      append(i == 0 ? "(" : ", ");
      write(outline[i % outline.size()].x);
      append(" ");
      write(outline[i % outline.size()].y);
    }
    append(")");
  }

  void write(const Polygon& polygon) {
    append("\"POLYGON (");
    write(polygon.outer);
    for (const Outline& hole : polygon.holes) {
      append(", ");
      write(hole);
    }
    append(")\"");
  }

  std::ostream* out_;
  fmt::memory_buffer buffer_;
};

struct Tables final : Renderer {
  using Renderer::Renderer;

  template <class Row, class AddRow>
  void write(Output& output, const std::string& name, std::vector<std::string> header,
             const std::vector<Row>& rows, const std::vector<Column>& added, AddRow&& add_row) const {
    header.insert(header.begin(), "id");
    for (const Column& column : added) {
      if (std::ranges::count(header, column.name) > 0)
        throw std::invalid_argument(name + " already has a column " + column.name);
      header.push_back(column.name);
    }
    output.write(name, [&](std::ostream& out) {
      Csv csv(out);
      for (const std::string& title : header) csv.add(title);
      csv.end_row();
      for (std::size_t id = 0; id < rows.size(); ++id) {
        if (id % 8192 == 0) context().progress(static_cast<double>(id) / static_cast<double>(rows.size()));
        csv.add(id);
        add_row(csv, rows[id]);
        for (const Column& column : added) csv.add(column.at(id));
        csv.end_row();
      }
    });
  }

  void render(const City& city, const Report& /*report*/, Output& output) const override {
    const Network& roads = city.roads;
    write(output, "nodes.csv", {"x", "y", "z", "crossing"}, roads.nodes, roads.nodes.columns,
          [](Csv& csv, const Node& node) {
            csv.add(node.position.x, node.position.y, double{node.z}, node.crossing);
          });
    write(output, "edges.csv", {"u", "v", "class", "width", "bridge", "level", "birth"}, roads.edges,
          roads.edges.columns, [&](Csv& csv, const Edge& edge) {
            const RoadClass& kind = roads.classes[edge.road_class];
            csv.add(edge.u, edge.v, kind.name, kind.width, edge.bridge, edge.level, edge.birth);
          });
    write(output, "lots.csv", {"edge", "zone", "wkt"}, city.lots, city.lots.columns,
          [&](Csv& csv, const Lot& lot) { csv.add(lot.edge, city.zones[lot.zone].name, lot.shape); });
    write(
        output, "buildings.csv", {"lot", "floors", "height", "wkt", "base", "landmark", "floor_area", "plinth"},
        city.buildings, city.buildings.columns, [](Csv& csv, const Building& it) {
          csv.add(it.lot, it.floors, it.height, it.footprint, it.base, it.landmark, it.floor_area(), it.plinth);
        });
    write(output, "water.csv", {"wkt"}, city.ground.water.polygons(), {},
          [](Csv& csv, const Polygon& water) { csv.add(water); });

    std::vector<const Block*> parks;
    for (const Block& block : city.faces.blocks) {
      if (city.is_park(block)) parks.push_back(&block);
    }
    write(output, "parks.csv", {"zone", "wkt"}, parks, {},
          [&](Csv& csv, const Block* park) { csv.add(city.zones[park->zone].name, park->shape); });

    // CSV has no comments, so the credits go beside the tables.
    if (city.credits.empty()) return;
    output.write("credits.txt", [&](std::ostream& out) {
      for (const std::string& credit : city.credits) out << credit << '\n';
    });
  }
};

}  // namespace

CARDO_PLUGIN(Tables, "tables", 2,
             "Nodes, edges, lots, buildings, water and parks as CSV, with polygons in WKT.")
