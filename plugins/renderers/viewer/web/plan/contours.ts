// Lines of equal value in a raster.
import { roundBelow } from "../format";
import type { Raster } from "../shapes";

/** In metres, or 0 if the ground is too flat to have contours. */
export function contourInterval({ lowest, highest }: Raster): number {
  return highest - lowest < 2 ? 0 : roundBelow((highest - lowest) / 8);
}
