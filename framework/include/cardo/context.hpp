// What a running plugin may ask of the host.
// The host owns the context. Files are read from the plugin's own thread, and come back in the map's metres.
#pragma once

#include <cardo/data_file.hpp>
#include <cardo/error.hpp>

#include <string_view>
#include <vector>

namespace cardo {

struct Network;
struct Polygon;

/// Owned by the host, and outlives the plugin. `progress`, `note` and `warn` may be called on any thread.
class Context {
 public:
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  virtual ~Context() = default;

  /// Tells how much of the plugin's work is done, from 0 to 1. Throws Cancelled if the run should stop, so
  /// call it now and then in long loops.
  virtual void progress(double share) = 0;
  virtual void note(std::string_view message) = 0;
  virtual void warn(std::string_view message) = 0;

  /// Read a file with the reader plugin that its extension selects. Throw InputError.
  virtual Placed<Network> read_network(const DataFile& file) = 0;
  virtual Placed<std::vector<Polygon>> read_areas(const DataFile& file) = 0;
};

}  // namespace cardo
