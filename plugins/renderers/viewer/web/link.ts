// The part of the address after # holds the view, as in city.html#view=3d&hour=21&growth=0.5.
import { clamp } from "./shapes";
import type { State, Store } from "./store";
import { type Layers, layerNames } from "./view";

const radians = Math.PI / 180;

/** What the address sets. All that it leaves out or gets wrong stays as in `state`. */
function readLink(hash: string, state: State): Partial<State> {
  const link = new URLSearchParams(hash.slice(1));
  const number = (key: string, fallback: number, low = -1e7, high = 1e7) => {
    const value = Number.parseFloat(link.get(key) ?? "");
    return Number.isNaN(value) ? fallback : clamp(value, low, high);
  };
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

function linkValues({ mode, growth, hour, pace, extrusion, layers, camera }: State): Record<string, string> {
  const short = (value: number, digits = 4) => String(Number(value.toPrecision(digits)));
  const orbit = mode === "3d" && camera.orbit;
  return {
    view: mode,
    growth: short(growth),
    hour: short(hour),
    speed: short(pace),
    extrusion: short(extrusion),
    layers: layerNames.filter((name) => layers[name]).join(),
    x: camera.x.toFixed(1),
    y: camera.y.toFixed(1),
    pixel: short(camera.pixel),
    ...(orbit && { bearing: short(orbit.bearing / radians), tilt: short(orbit.tilt / radians) }),
  };
}

/** Sets the state from the address, and keeps in the address all that differs from the state as it is now. */
export function followLink(store: Store): void {
  const usual = linkValues(store.state);
  const write = () => {
    const changed = Object.entries(linkValues(store.state)).filter(([key, value]) => value !== usual[key]);
    const hash = changed.map((pair) => pair.join("=")).join("&");
    if (hash !== location.hash.slice(1)) history.replaceState(null, "", `#${hash}`);
  };
  store.set(readLink(location.hash, store.state));
  addEventListener("hashchange", ({ newURL }) => store.set(readLink(new URL(newURL).hash, store.state)));
  // Browsers limit how often the address may change, so this waits for a lull.
  let timer = 0;
  store.watch(["mode", "growth", "hour", "pace", "extrusion", "layers", "camera"], () => {
    clearTimeout(timer);
    timer = setTimeout(write, 250);
  });
}
