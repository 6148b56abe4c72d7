// The shape of the ground: hill shading and contour lines.
#pragma once

#include "renderers/map/layers.hpp"

namespace cardo::drawing {

/// The rise from one contour to the next (m), a round number. 0 if the ground is too level for any.
double contour_interval(const Raster& height);

/// A veil of light and shade over what is drawn so far, lit from the north-west.
void draw_shading(const Scene& scene);
void draw_contours(const Scene& scene);

}  // namespace cardo::drawing
