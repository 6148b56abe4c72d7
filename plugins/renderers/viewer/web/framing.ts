// Where the camera starts, and how far it may go.
import type { City } from "./city";
import { clamp } from "./shapes";
import type { Camera } from "./view";

/** In CSS pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

export const zoomStep = 1.5;
const nearest = 0.04; // m across a pixel

const containing = ({ map }: City, size: Size) => Math.max(map.width / size.width, map.height / size.height);

export function wholeMap(city: City, size: Size): Camera {
  return { x: 0, y: 0, pixel: 1.08 * containing(city, size) };
}

/** Fills the view with the map, unless that would hide much of it. */
export function opening(city: City, size: Size): Camera {
  const covering = Math.min(city.map.width / size.width, city.map.height / size.height);
  return { x: 0, y: 0, pixel: Math.max(covering, containing(city, size) / 1.5) };
}

/** Keeps the map in sight. */
export function confine(camera: Camera, city: City, size: Size): Camera {
  const { width, height } = city.map;
  return {
    ...camera,
    x: clamp(camera.x, -width / 2, width / 2),
    y: clamp(camera.y, -height / 2, height / 2),
    pixel: clamp(camera.pixel, nearest, 3 * containing(city, size)),
  };
}
