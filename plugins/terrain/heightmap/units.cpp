// A band's unit is free text. It is compared, word by word, with the names of the lengths in PROJ's database.
#include "terrain/heightmap/units.hpp"

#include <fmt/core.h>
#include <proj.h>

#include <set>
#include <span>
#include <utility>

namespace cardo::heightmap {
namespace {

using Words = std::set<std::string>;

/// In lower case, the singular and British spelling. A capital starts a word, as in "ftUS".
Words words_of(const std::string& text) {
  std::string spaced;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto letter = static_cast<unsigned char>(text[i]);
    if (i > 0 && std::isupper(letter) != 0 && std::islower(static_cast<unsigned char>(text[i - 1])) != 0)
      spaced += ' ';
    spaced += std::isalpha(letter) != 0 ? static_cast<char>(std::tolower(letter)) : ' ';
  }
  const CPLStringList parts(CSLTokenizeString(spaced.c_str()));
  Words words;
  for (int i = 0; i < parts.size(); ++i) {
    CPLString word = parts[i];
    if (word.size() > 3 && word.back() == 's') word.pop_back();
    words.insert(word.replaceAll("meter", "metre").replaceAll("feet", "ft").replaceAll("foot", "ft"));
  }
  return words;
}

/// The length whose name or short name has the most words, all of them in `text`, as "m" is in "m a.s.l.".
/// Nothing if there is none, or if two tie.
std::optional<double> length_named(const std::string& text) {
  const std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context(proj_context_create(),
                                                                             proj_context_destroy);
  int count = 0;
  const std::unique_ptr<PROJ_UNIT_INFO*, decltype(&proj_unit_list_destroy)> units(
      proj_get_units_from_database(context.get(), nullptr, "linear", 0, &count), proj_unit_list_destroy);
  const Words given = words_of(text);
  std::size_t most = 1;
  std::set<std::string> best;
  for (const PROJ_UNIT_INFO* unit : std::span(units.get(), count)) {
    if (unit->proj_short_name == nullptr) continue;
    for (const char* name : {unit->name, unit->proj_short_name}) {
      const Words words = words_of(name);
      // Beside other words, as in "height in feet", that is not the inch.
      if (words == Words{"in"} && given.size() > 1) continue;
      if (words.size() < most || !std::ranges::includes(given, words)) continue;
      if (std::exchange(most, words.size()) < words.size()) best.clear();
      best.insert(unit->proj_short_name);
    }
  }
  if (best.size() != 1) return std::nullopt;
  // Not by the database's own factor, which in PROJ 9.1 makes a decimetre 0.01 m.
  const std::string definition = fmt::format("+proj=unitconvert +z_in={} +z_out=m", *best.begin());
  const std::unique_ptr<PJ, decltype(&proj_destroy)> conversion(proj_create(context.get(), definition.c_str()),
                                                                proj_destroy);
  if (!conversion) return std::nullopt;
  return proj_trans(conversion.get(), PJ_FWD, proj_coord(0, 0, 1, 0)).xyz.z;
}

std::optional<double> unit_of(const OGRSpatialReference& crs) {
  if (crs.IsVertical() == 0) return std::nullopt;
  OGRAxisOrientation direction = OAO_Up;
  crs.GetAxis(nullptr, 2, &direction);
  return crs.GetTargetLinearUnits("VERT_CS") * (direction == OAO_Down ? -1 : 1);
}

}  // namespace

VerticalUnit vertical_unit(const gis::Band& band) {
  const gis::Source& source = band.source();
  OGRSpatialReference given;
  if (!source.file().crs.empty() && !source.file().is_local())
    given.SetFromUserInput(source.file().crs.c_str(),
                           OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get());
  if (const std::optional<double> metres = unit_of(given)) return {metres};

  const OGRSpatialReference* declared = source.dataset().GetSpatialRef();
  const OGRSpatialReference own = declared != nullptr ? *declared : OGRSpatialReference();
  const std::optional<double> of_crs = unit_of(own);
  if (const std::string name = band.gdal().GetUnitType(); !name.empty()) {
    const std::optional<double> of_band = length_named(name);
    if (!of_band && of_crs) return {of_crs};
    if (!of_band)
      return {.fault = fmt::format("has values in \"{}\", which is no length that PROJ knows", name)};
    if (!of_crs) return {of_band};
    if (std::abs((std::abs(*of_crs) / *of_band) - 1) < 0.001) return {of_crs};
    return {of_band,
            fmt::format("has heights in \"{}\" by its band, but in units of {:.4g} m by its coordinate system",
                        name, std::abs(*of_crs))};
  }
  const OGRSpatialReference& plan = given.IsEmpty() ? own : given;
  const char* name = nullptr;
  if (of_crs || plan.IsProjected() == 0 || plan.GetLinearUnits(&name) == 1) return {of_crs};
  return {.doubt = fmt::format("names no unit for its heights, and that of its coordinates is the {}", name)};
}

}  // namespace cardo::heightmap
