// Where the camera starts, and how far it may go.
import { clamp } from "./shapes";
import type { State } from "./store";
import type { Camera, Extent } from "./view";

/** In CSS pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

const nearest = 0.04; // m across a pixel

export const firstOrbit = { bearing: -0.45, tilt: 1.05 };

/** Two cities share one camera, so its limits are those of both maps together. */
export function extentOf({ city, pinned }: Pick<State, "city" | "pinned">): Extent {
  const other = (pinned ?? city).map;
  return { width: Math.max(city.map.width, other.width), height: Math.max(city.map.height, other.height) };
}

export const sameExtent = (a: Extent, b: Extent): boolean => a.width === b.width && a.height === b.height;

const containing = (map: Extent, size: Size) => Math.max(map.width / size.width, map.height / size.height);

export function wholeMap(map: Extent, size: Size): Camera {
  return { x: 0, y: 0, pixel: 1.08 * containing(map, size) };
}

/** Fills the view with the map, unless that would hide much of it. */
export function opening(map: Extent, size: Size): Camera {
  const covering = Math.min(map.width / size.width, map.height / size.height);
  return { x: 0, y: 0, pixel: Math.max(covering, containing(map, size) / 1.5) };
}

/** Keeps the map in sight. */
export function confine(camera: Camera, map: Extent, size: Size): Camera {
  return {
    ...camera,
    x: clamp(camera.x, -map.width / 2, map.width / 2),
    y: clamp(camera.y, -map.height / 2, map.height / 2),
    pixel: clamp(camera.pixel, nearest, 3 * containing(map, size)),
  };
}
