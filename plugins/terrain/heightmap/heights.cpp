#include "terrain/heightmap/heights.hpp"

#include <cardo/segment.hpp>

#include <fmt/core.h>

#include <set>

#include "terrain/heightmap/units.hpp"

namespace cardo::heightmap {
namespace {

constexpr double farthest = 9000;  // m from sea level

/// Files often mark voids with such values, and do not say so. Where one is a real height after all, the
/// heights round it fill it in again.
bool is_void_marker(double value) {
  constexpr std::array markers{-99.0,   -500.0,    -999.0,    -1000.0,   -8888.0,   -9998.0,
                               -9999.0, -10'000.0, -32'767.0, -32'768.0, -99'999.0, -999'999.0,
                               9999.0,  32'767.0,  65'535.0,  99'999.0};
  constexpr double beyond_any_height = 2e9;     // and short of the greatest integer of 32 bits
  const bool is_long = std::abs(value) >= 999;  // as in -999.9
  return std::abs(value) > beyond_any_height ||
         std::ranges::count(markers, is_long ? std::trunc(value) : value) > 0;
}

bool is_all_void(const gis::Cells& cells) {
  return std::ranges::all_of(cells.values, [](float value) { return std::isnan(value); });
}

std::string name_of(const gis::Band& band) { return band.source().file().path.filename(); }

/// The least value of the whole raster becomes `heights.low`, and the greatest `heights.high`.
gis::Cells spanning(const gis::Band& band, const gis::Window& window, Interval heights) {
  const bool has_markers = !band.is_picture() && band.gdal().GetRasterDataType() != GDT_UInt16;
  const auto value_of = [&](double pixel) {
    return has_markers && is_void_marker(pixel) ? NAN : band.scaled(pixel);
  };
  Interval values{infinity, -infinity};
  band.for_each(band.whole(), [&](int /*column*/, int /*row*/, double pixel) {
    const double value = value_of(pixel);
    values = {std::fmin(values.low, value), std::fmax(values.high, value)};
  });
  const double rise = values.size() > 0 ? heights.size() / values.size() : 0;
  return band.averaged(window,
                       [&](double pixel) { return heights.low + ((value_of(pixel) - values.low) * rise); });
}

/// A metre for each level of grey, unless there is a scale.
gis::Cells from_picture(const gis::Band& band, const gis::Window& window, std::optional<double> scale,
                        double unit, Context& context) {
  double brightest = 0;
  gis::Cells heights = band.averaged(window, [&](double level) {
    brightest = std::fmax(brightest, level);
    return level * unit * scale.value_or(1);
  });
  if (scale) return heights;
  constexpr const char* cure =
      "give the heights of its darkest and brightest pixels with `lowest` and `highest`";
  if (brightest > farthest)
    throw band.source().error(
        fmt::format("is a picture with levels up to {:.0f}, which are not metres; {}", brightest, cure));
  context.warn(fmt::format("{} is a picture, and each of its levels is taken for {:.4g} m; {}", name_of(band),
                           unit, cure));
  return heights;
}

gis::Cells from_lengths(const gis::Band& band, const gis::Window& window, std::optional<double> scale,
                        double unit, Context& context) {
  // A few values out of reach mark voids. Many different ones show a wrong unit.
  constexpr std::size_t most_markers = 3;
  std::set<double> too_high;
  const double factor = scale.value_or(1);
  gis::Cells heights = band.averaged(window, [&](double pixel) -> double {
    if (is_void_marker(pixel)) return NAN;
    const double height = band.scaled(pixel) * unit;
    const double unexaggerated = height * std::min(factor, 1.0);
    if (unexaggerated > farthest && too_high.size() <= most_markers) too_high.insert(height);
    return std::abs(unexaggerated) <= farthest ? height * factor : NAN;
  });
  if (too_high.empty() || (too_high.size() <= most_markers && !is_all_void(heights))) return heights;
  if (!scale) {
    throw band.source().error(
        "has heights of over 9,000 m; give the metres for each of its units with `scale`, or its `lowest` and "
        "`highest` heights");
  }
  context.warn(name_of(band) + " has heights of over 9,000 m, which are taken for voids; check its `scale`");
  return heights;
}

gis::Cells in_own_unit(const gis::Band& band, const gis::Window& window, const Scaling& scaling,
                       Context& context) {
  const bool is_encoded =
      scaling.encoding == gis::Encoding::terrain_rgb || scaling.encoding == gis::Encoding::terrarium;
  const VerticalUnit unit = is_encoded ? VerticalUnit{1} : vertical_unit(band);
  std::optional<double> scale = scaling.scale;
  if (!scale && !unit.fault.empty())
    throw band.source().error(unit.fault + "; give the metres for each of its units with `scale`");
  if (!scale && !unit.doubt.empty()) {
    context.warn(fmt::format("{} {}; they are taken for metres, unless `scale` says otherwise", name_of(band),
                             unit.doubt));
  }
  const double metres = unit.metres.value_or(1);
  // A scale that only repeats the file's own unit is not applied twice.
  if (scale && metres != 1 && std::abs((*scale / metres) - 1) < 0.02) scale = 1;
  return (band.is_picture() ? from_picture : from_lengths)(band, window, scale, metres, context);
}

}  // namespace

Scaling::Scaling(ParamReader& reader) : Parameters(reader) {
  if (lowest && !highest) refuse("lowest", "needs `highest` too");
  if (highest && !lowest) refuse("highest", "needs `lowest` too");
  if (!lowest || !highest) return;
  if (*highest < *lowest) refuse("highest", "is below `lowest`");
  if (scale.value_or(1) != 1)
    refuse("scale", "cannot go with `lowest` and `highest`, which settle the heights");
}

gis::Cells read_heights(const gis::Band& band, const gis::Window& window, const Scaling& scaling,
                        Context& context) {
  gis::Cells heights = scaling.lowest && scaling.highest
                           ? spanning(band, window, {*scaling.lowest, *scaling.highest})
                           : in_own_unit(band, window, scaling, context);
  if (is_all_void(heights)) throw band.source().error("has nothing but voids on the map");
  return heights;
}

}  // namespace cardo::heightmap
