#include <cardo/renderers.hpp>

#include <cairo-svg.h>

#include "renderers/map/sheet.hpp"

namespace {

using namespace cardo;
using namespace cardo::drawing;

struct Svg final : Renderer {
  using Renderer::Renderer;
  const Style style = group<Style>();

  void render(const City& city, const Report& /*report*/, Output& output) const override {
    const Sheet sheet(city, style);
    output.write("city.svg", [&](std::ostream& out) {
      const Surface surface(
          cairo_svg_surface_create_for_stream(write_to_stream, &out, sheet.pixels_wide(), sheet.pixels_high()),
          cairo_surface_destroy);
      cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
      sheet.draw(surface.get(), context());
      cairo_surface_finish(surface.get());
      check(cairo_surface_status(surface.get()));
    });
  }
};

}  // namespace

CARDO_PLUGIN(Svg, "svg", 1, "The map as city.svg.")
