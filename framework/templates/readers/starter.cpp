#include <cardo/readers.hpp>

#include <fstream>
#include <map>

using namespace cardo;

struct Lines final : Reader {
  using Reader::Reader;

  std::vector<std::string> extensions() const override { return {".lines"}; }

  Placed<Network> read_network(const DataFile& file) const override {
    Placed<Network> found;
    std::map<std::pair<double, double>, NodeId> nodes;
    const auto node_at = [&](Vec2 p) {
      found.bounds.add(p);
      const auto [known, is_new] = nodes.try_emplace({p.x, p.y});
      if (is_new) known->second = found.content.nodes.add({p});
      return known->second;
    };
    std::ifstream numbers(file.path);
    do {
      Segment street;
      if (!(numbers >> street.a.x >> street.a.y >> street.b.x >> street.b.y)) {
        throw InputError(file.path.string() + ": street " + std::to_string(found.content.edges.size() + 1) +
                         " is not four numbers, x y x y");
      }
      found.content.edges.add({node_at(street.a), node_at(street.b)});
    } while (!(numbers >> std::ws).eof());
    return found;
  }
};
CARDO_PLUGIN(Lines, "starter", 1, "Straight streets from a text file: x y x y on each line, in metres.")
