// The part of the address after # holds the view, as in city.html#view=3d&hour=21&growth=0.5.
import { clamp } from "./shapes";
import type { State } from "./store";
import { type Layers, layerNames } from "./view";

/** What the address sets. All that it leaves out or gets wrong stays as in `state`. */
export function readLink(state: State): Partial<State> {
  const link = new URLSearchParams(location.hash.slice(1));
  const number = (key: string, fallback: number, low = -1e7, high = 1e7) => {
    const value = Number.parseFloat(link.get(key) ?? "");
    return Number.isNaN(value) ? fallback : clamp(value, low, high);
  };
  const radians = Math.PI / 180;
  const { camera } = state;
  const view = link.get("view");
  const shown = link.get("layers")?.split(",");
  return {
    mode: view === "3d" || view === "plan" ? view : state.mode,
    growth: number("growth", state.growth, 0, 1),
    hour: number("hour", state.hour, 0, 24),
    pace: number("speed", state.pace, 0, 8),
    extrusion: number("extrusion", state.extrusion, 0, 1),
    layers: shown
      ? (Object.fromEntries(layerNames.map((name) => [name, shown.includes(name)])) as Layers)
      : state.layers,
    camera: {
      x: number("x", camera.x),
      y: number("y", camera.y),
      pixel: number("pixel", camera.pixel, 0.02),
      orbit:
        link.has("bearing") || link.has("tilt")
          ? { bearing: number("bearing", 0) * radians, tilt: number("tilt", 55, 0, 89) * radians }
          : camera.orbit,
    },
  };
}
