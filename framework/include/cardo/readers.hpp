// Reader plugins open files for other plugins, which reach them through `context()`.
#pragma once

#include <cardo/network.hpp>
#include <cardo/plugin.hpp>

namespace cardo {

/// Results are in the map's metres, round `map().origin`. A file that cannot be used is an InputError.
class Reader : public Plugin {
 public:
  static constexpr Kind kind = Kind::readers;
  using Plugin::Plugin;

  /// The endings of the file names that it reads, in lower case, such as ".osm.gz". The longest match wins.
  virtual std::vector<std::string> extensions() const = 0;
  /// The network as it stands, planar or not.
  virtual Network read_network(const std::filesystem::path& file) const {
    throw InputError(file.string() + ": this kind of file holds no streets");
  }
  virtual std::vector<Polygon> read_areas(const std::filesystem::path& file) const {
    throw InputError(file.string() + ": this kind of file holds no areas");
  }
};

}  // namespace cardo
