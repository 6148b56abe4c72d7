// A raster file laid over the map.
#pragma once

#include <cardo/data_file.hpp>
#include <cardo/raster.hpp>

namespace cardo::gis {

struct RasterFile {
  /// When its edges are laid on those of the map.
  enum class Stretch : std::uint8_t { never, if_unplaced, always };

  DataFile file;
  int band = 1;
  Stretch stretch = Stretch::never;
};

/// The parameters `path`, `layer`, `crs` and `band`.
struct RasterFileParams : DataFileParams {
  using DataFileParams::DataFileParams;
  int band = param("band", 1, between(1, 65'535).typical(1, 3),
                   "The band to read. For a colour picture, 1 is its brightness.");
};

/// A block of cells in the file's order. A void is NaN.
struct Cells {
  int columns = 0;
  int rows = 0;
  std::vector<float> values = std::vector<float>(static_cast<std::size_t>(columns) * rows);

  float& at(int column, int row) { return values[(static_cast<std::size_t>(row) * columns) + column]; }
};

/// The cells under the map and a margin round it, averaged where they are finer than the host's samples.
/// Reading is safe on any thread.
class Drape {
 public:
  Drape() = default;
  /// `mend` must replace the voids. Heights that the file says are in feet reach it in metres. Throws an
  /// InputError if the file cannot be read, or has no value on the map.
  Drape(const RasterFile& raster, const Map& map, const std::function<void(Cells&)>& mend);

  /// The map and its margin.
  static Box box_of(const Map& map);

  bool covers(Vec2 p) const { return covered_.contains(cell_at(p)); }
  /// Bilinear between the middles of the cells. Past the raster's edge, the nearest value on it.
  double at(Vec2 p) const { return values_.at(cell_at(p)); }

 private:
  Vec2 cell_at(Vec2 p) const;

  Box box_;
  Raster column_;  ///< Where each knot of a mesh over `box_` falls among the cells.
  Raster row_;
  Raster values_;
  Box covered_;
};

/// What `Plugin::extent` offers: a map that holds the raster, unless that is to be stretched.
std::optional<Map> extent_of(const RasterFile& raster, const Map& map);

}  // namespace cardo::gis
