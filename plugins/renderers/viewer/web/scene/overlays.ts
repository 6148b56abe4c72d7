// The colours of the density overlay in 3D, which the legend shows too.
import type { Colour } from "../city";
import { mix } from "../shapes";

/** In linear light, at the densities 0 and 1. */
export const heatEnds = [
  [0.7, 0.5, 0.1],
  [0.45, 0.01, 0.12],
] as const;

export function heatAt(density: number): Colour {
  const channel = (i: 0 | 1 | 2) => Math.round(255 * mix(heatEnds[0][i], heatEnds[1][i], density) ** (1 / 2.2));
  return (channel(0) << 16) | (channel(1) << 8) | channel(2);
}
