#include <cardo/renderers.hpp>

#include "renderers/map/sheet.hpp"

namespace {

using namespace cardo;
using namespace cardo::drawing;

struct Png final : Renderer {
  using Renderer::Renderer;
  const Style style = group<Style>();

  void render(const City& city, const Report& /*report*/, Output& output) const override {
    const Sheet sheet(city, style);
    const Surface surface(
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, sheet.pixels_wide(), sheet.pixels_high()),
        cairo_surface_destroy);
    sheet.draw(surface.get(), context());
    output.write("city.png", [&](std::ostream& out) {
      check(cairo_surface_write_to_png_stream(surface.get(), write_to_stream, &out));
    });
  }
};

}  // namespace

CARDO_PLUGIN(Png, "png", 1, "The map as city.png.")
