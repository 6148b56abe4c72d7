// The map's places are taken to the raster, and not its cells to the map. So voids are filled in the file's own
// grid, nothing is interpolated twice, and only a coarse mesh goes through PROJ.
#include "gis/drape.hpp"

#include <cardo/region.hpp>
#include <cardo/sampling.hpp>

#include <fmt/core.h>

#include "geo/projection.hpp"
#include "gis/source.hpp"

namespace cardo::gis {
namespace {

/// Squares along each side of the mesh. Within one, the error is under 1% of the spacing of the samples.
constexpr int meshes = 64;

/// By rows from the south-west.
Polyline knots_of(const Box& box) {
  Polyline knots;
  for (int row = 0; row <= meshes; ++row) {
    for (int column = 0; column <= meshes; ++column)
      knots.push_back(box.min + Vec2{box.size().x * column, box.size().y * row} / meshes);
  }
  return knots;
}

Vec2 knot(const Polyline& knots, int column, int row) { return knots[(row * (meshes + 1)) + column]; }

/// Takes pixels, counted from the raster's first corner, to places on Earth and back.
class Georeference {
 public:
  explicit Georeference(const Source& source) : source_(&source) {
    GDALDataset& dataset = source.dataset();
    if (dataset.GetGeoTransform(to_crs_.data()) != CE_None ||
        GDALInvGeoTransform(to_crs_.data(), to_pixels_.data()) == 0) {
      throw source.error(
          "names no coordinate system (CRS) and no place in one. Give it a world file and `crs: EPSG:CODE`, or "
          "lay a heightmap over the map with `stretch: true`");
    }
    to_degrees_ = source.to_degrees(dataset.GetSpatialRef());
    from_degrees_.reset(to_degrees_->GetInverse());
    from_degrees_->SetEmitErrors(false);
    const Box all{{0, 0}, {1.0 * dataset.GetRasterXSize(), 1.0 * dataset.GetRasterYSize()}};
    middle_ = apply(to_crs_, all.centre());
    // The corners of a map of the world may be no places at all.
    for (const Vec2 pixel : knots_of(all)) {
      Vec2 p = apply(to_crs_, pixel);
      if (to_degrees_->Transform(1, &p.x, &p.y) == 0) continue;
      if (std::abs(p.y) < 91) p.y = std::clamp(p.y, -90.0, 90.0);  // a cell that is centred on a pole
      places_.push_back({p.y, p.x > 360 && p.x < 361 ? 360 : p.x});
    }
    if (places_.empty()) throw source.error("lies outside its own coordinate system; give the right `crs`");
  }

  geo::Extent extent() const {
    geo::Extent extent(source_->file().path);
    for (const LatLon place : places_) extent.add(place);
    return extent;
  }

  const std::vector<LatLon>& places() const { return places_; }

  /// The pixel under each of the points, which are in metres round `origin`. None if any is out of reach.
  std::optional<Polyline> pixels_under(Polyline points, LatLon origin) const {
    const geo::Projection projection(origin);
    const bool in_degrees = to_degrees_->GetSourceCS()->IsGeographic() != 0;
    const double near_raster = middle_.x + std::remainder(origin.lon - middle_.x, 360);
    for (Vec2& p : points) {
      const LatLon place = projection.to_degrees(p);
      p = {place.lon, place.lat};
      if (from_degrees_->Transform(1, &p.x, &p.y) == 0) return std::nullopt;
      if (in_degrees) p.x = near_raster + std::remainder(p.x - near_raster, 360);
      p = apply(to_pixels_, p);
    }
    return points;
  }

 private:
  using Affine = std::array<double, 6>;
  static Vec2 apply(const Affine& t, Vec2 p) {
    return {t[0] + (t[1] * p.x) + (t[2] * p.y), t[3] + (t[4] * p.x) + (t[5] * p.y)};
  }

  const Source* source_;
  Affine to_crs_{};
  Affine to_pixels_{};
  Transformation to_degrees_;
  Transformation from_degrees_;
  Vec2 middle_;
  std::vector<LatLon> places_;
};

bool is_stretched(const RasterFile& raster, const Source& source) {
  if (raster.stretch != RasterFile::Stretch::if_unplaced) return raster.stretch == RasterFile::Stretch::always;
  std::array<double, 6> unused{};
  return raster.file.crs.empty() && source.dataset().GetGeoTransform(unused.data()) != CE_None &&
         source.dataset().GetGCPCount() == 0;
}

Polygon outline_of(const Polyline& knots) {
  Outline outline;
  for (int i = 0; i < meshes; ++i) outline.push_back(knot(knots, i, 0));
  for (int i = 0; i < meshes; ++i) outline.push_back(knot(knots, meshes, i));
  for (int i = meshes; i > 0; --i) outline.push_back(knot(knots, i, meshes));
  for (int i = meshes; i > 0; --i) outline.push_back(knot(knots, 0, i));
  return {outline};
}

/// The pixel under each knot of the mesh.
Polyline lay_out(const Source& source, const Box& pixels, const Map& map, bool stretched) {
  Polyline knots = knots_of(Drape::box_of(map));
  if (stretched) {
    for (Vec2& p : knots)
      p = {(0.5 + (p.x / map.width)) * pixels.max.x, (0.5 - (p.y / map.height)) * pixels.max.y};
    return knots;
  }
  const Georeference georeference(source);
  const geo::Extent extent = georeference.extent();
  const LatLon origin = extent.origin_on(map);
  const std::optional<Polyline> under_map = georeference.pixels_under(knots_of(map.box()), origin);
  std::optional<Polyline> under_mesh = georeference.pixels_under(std::move(knots), origin);
  if (!under_map || !under_mesh || !Region({outline_of(*under_map)}).overlaps(pixels))
    throw off_the_map(source.file(), extent.in_words(), map);
  return std::move(*under_mesh);
}

/// Whole pixels, and the number of cells to average them into.
struct Window {
  Box pixels;
  int columns = 1;
  int rows = 1;
};

Window window_for(const Polyline& knots, const Box& all, const Map& map) {
  constexpr double context = 8;  // cells beyond the map, from which a void on its border is filled
  constexpr double most_cells = 16e6;
  const Vec2 samples = Drape::box_of(map).size() / sample_spacing(map);
  const Vec2 east = (knot(knots, meshes, meshes / 2) - knot(knots, 0, meshes / 2)) / samples.x;
  const Vec2 north = (knot(knots, meshes / 2, meshes) - knot(knots, meshes / 2, 0)) / samples.y;
  const Vec2 cell{std::max(1.0, std::floor(std::hypot(east.x, north.x))),
                  std::max(1.0, std::floor(std::hypot(east.y, north.y)))};
  const Vec2 low = all.clamp(bounds(knots).min - cell * context);
  const Vec2 high = all.clamp(bounds(knots).max + cell * context);
  const Box pixels{{std::floor(low.x), std::floor(low.y)}, {std::ceil(high.x), std::ceil(high.y)}};
  Vec2 cells{pixels.size().x / cell.x, pixels.size().y / cell.y};
  cells = cells * std::min(1.0, std::sqrt(most_cells / (cells.x * cells.y)));
  return {pixels, static_cast<int>(std::ceil(cells.x)), static_cast<int>(std::ceil(cells.y))};
}

Cells read(const Source& source, GDALRasterBand& band, const Window& window,
           GDALRIOResampleAlg resampling = GRIORA_Average) {
  Cells cells{window.columns, window.rows};
  GDALRasterIOExtraArg extra;
  INIT_RASTERIO_EXTRA_ARG(extra);
  extra.eResampleAlg = resampling;
  const auto whole = [](double pixels) { return static_cast<int>(pixels); };
  const Box& box = window.pixels;
  const CPLErr status =
      band.RasterIO(GF_Read, whole(box.min.x), whole(box.min.y), whole(box.size().x), whole(box.size().y),
                    cells.values.data(), cells.columns, cells.rows, GDT_Float32, 0, 0, &extra);
  source.check();
  if (status != CE_None) throw source.error("is truncated or damaged");
  return cells;
}

/// With the weights of ITU-R BT.601.
float brightness(double red, double green, double blue) {
  return static_cast<float>((0.299 * red) + (0.587 * green) + (0.114 * blue));
}

Cells read_values(const Source& source, GDALRasterBand& band, const Window& window, bool is_picture) {
  GDALDataset& dataset = source.dataset();
  if (const GDALColorTable* palette = band.GetColorTable(); palette != nullptr && is_picture) {
    Cells cells = read(source, band, window, GRIORA_NearestNeighbour);
    for (float& value : cells.values) {
      const GDALColorEntry* colour = palette->GetColorEntry(static_cast<int>(value));
      value = colour != nullptr ? brightness(colour->c1, colour->c2, colour->c3) : NAN;
    }
    return cells;
  }
  Cells cells = read(source, band, window);
  if (band.GetBand() == 1 && band.GetColorInterpretation() == GCI_RedBand && dataset.GetRasterCount() >= 3) {
    const Cells green = read(source, *dataset.GetRasterBand(2), window);
    const Cells blue = read(source, *dataset.GetRasterBand(3), window);
    for (std::size_t i = 0; i < cells.values.size(); ++i)
      cells.values[i] = brightness(cells.values[i], green.values[i], blue.values[i]);
  }
  return cells;
}

Cells read_cells(const Source& source, int number, const Window& window, bool is_picture) {
  GDALDataset& dataset = source.dataset();
  if (number > dataset.GetRasterCount())
    throw source.error(fmt::format("has no band {}; its last is {}", number, dataset.GetRasterCount()));
  GDALRasterBand& band = *dataset.GetRasterBand(number);
  Cells cells = read_values(source, band, window, is_picture);
  const Cells mask = read(source, *band.GetMaskBand(), window);
  // A file that is cut short is refused wherever the map lies. A mosaic may lack tiles that the map misses.
  const Vec2 end{1.0 * band.GetXSize(), 1.0 * band.GetYSize()};
  if (!EQUAL(dataset.GetDriverName(), "VRT")) read(source, band, {{end - Vec2{1, 1}, end}});

  const CPLString unit = CPLString(band.GetUnitType()).tolower();
  const double metres = unit == "ft" || unit == "feet" || unit.ends_with("foot") ? 0.3048 : 1;
  const double scale = band.GetScale() * metres;
  const double offset = band.GetOffset() * metres;
  for (std::size_t i = 0; i < cells.values.size(); ++i) {
    const auto value = static_cast<float>((cells.values[i] * scale) + offset);
    cells.values[i] = mask.values[i] > 0 && std::isfinite(value) ? value : NAN;
  }
  if (std::ranges::all_of(cells.values, [](float value) { return std::isnan(value); }))
    throw source.error("has nothing but voids on the map");
  return cells;
}

/// `value(column, row)` at whole coordinates.
template <class Value>
Raster on_unit_grid(int columns, int rows, Value&& value) {
  return {{{0, 0}, {std::max(1.0, columns - 1.0), std::max(1.0, rows - 1.0)}}, 1, [&](Vec2 p) {
            return value(std::min(static_cast<int>(p.x), columns - 1),
                         std::min(static_cast<int>(p.y), rows - 1));
          }};
}

}  // namespace

Drape::Drape(const RasterFile& raster, const Map& map, const std::function<void(Cells&)>& mend)
    : box_(box_of(map)) {
  Polyline knots;
  Window window;
  Cells cells;
  offline([&] {
    const Source source(raster.file, GDAL_OF_RASTER);
    const Box all{{0, 0}, {1.0 * source.dataset().GetRasterXSize(), 1.0 * source.dataset().GetRasterYSize()}};
    const bool stretched = is_stretched(raster, source);
    knots = lay_out(source, all, map, stretched);
    window = window_for(knots, all, map);
    cells = read_cells(source, raster.band, window, stretched);
  });
  mend(cells);
  for (Vec2& p : knots) {
    p -= window.pixels.min;
    p = {(p.x * cells.columns / window.pixels.size().x) - 0.5,
         (p.y * cells.rows / window.pixels.size().y) - 0.5};
  }
  column_ =
      on_unit_grid(meshes + 1, meshes + 1, [&](int column, int row) { return knot(knots, column, row).x; });
  row_ = on_unit_grid(meshes + 1, meshes + 1, [&](int column, int row) { return knot(knots, column, row).y; });
  values_ = on_unit_grid(cells.columns, cells.rows, [&](int column, int row) { return cells.at(column, row); });
  covered_ = Box{{0, 0}, {cells.columns - 1.0, cells.rows - 1.0}}.grown(0.501);
}

Box Drape::box_of(const Map& map) { return map.box().grown(5 * sample_spacing(map)); }

Vec2 Drape::cell_at(Vec2 p) const {
  const Vec2 on_mesh = Vec2{(p.x - box_.min.x) / box_.size().x, (p.y - box_.min.y) / box_.size().y} * meshes;
  return {column_.at(on_mesh), row_.at(on_mesh)};
}

std::optional<Map> extent_of(const RasterFile& raster, const Map& map) {
  std::optional<Map> offer;
  offline([&] {
    const Source source(raster.file, GDAL_OF_RASTER);
    if (is_stretched(raster, source)) return;
    const Georeference georeference(source);
    const LatLon origin = georeference.extent().origin_on(map);
    const geo::Projection projection(origin);
    Placed<std::monostate> placed{.origin = origin};
    for (const LatLon place : georeference.places()) placed.bounds.add(projection.to_metres(place));
    offer = placed.map();
  });
  return offer;
}

}  // namespace cardo::gis
