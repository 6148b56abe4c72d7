// The sun's place and the colours of the air, by the time of day.
import { MathUtils, Vector3 } from "three";
import type { Uniforms } from "./uniforms";

type Rgb = readonly [number, number, number];

/** Linear radiances when the sun is so many degrees above the horizon. */
interface Air {
  readonly elevation: number;
  readonly lightColour: Rgb;
  readonly ambient: Rgb;
  readonly zenith: Rgb;
  readonly horizon: Rgb;
  readonly sunward: Rgb;
}

/** The light passes from the sun to the moon at this elevation, where it is dark. */
const handover = -2;

// biome-ignore format: a table
const airs: readonly Air[] = [
  { elevation: -16, lightColour: [0.07, 0.11, 0.22], ambient: [0.065, 0.1, 0.22], zenith: [0.007, 0.014, 0.045], horizon: [0.04, 0.055, 0.115], sunward: [0.045, 0.06, 0.125] },
  { elevation: -7, lightColour: [0.03, 0.04, 0.08], ambient: [0.1, 0.13, 0.27], zenith: [0.014, 0.034, 0.13], horizon: [0.085, 0.1, 0.22], sunward: [0.5, 0.22, 0.16] },
  { elevation: handover, lightColour: [0, 0, 0], ambient: [0.27, 0.28, 0.46], zenith: [0.05, 0.1, 0.3], horizon: [0.3, 0.26, 0.4], sunward: [1.25, 0.48, 0.2] },
  { elevation: 2, lightColour: [2.1, 0.8, 0.28], ambient: [0.34, 0.36, 0.54], zenith: [0.08, 0.17, 0.42], horizon: [0.52, 0.42, 0.5], sunward: [1.6, 0.75, 0.3] },
  { elevation: 10, lightColour: [3, 1.85, 0.9], ambient: [0.36, 0.44, 0.64], zenith: [0.1, 0.25, 0.6], horizon: [0.66, 0.66, 0.74], sunward: [1.4, 1.02, 0.62] },
  { elevation: 26, lightColour: [2.4, 2.05, 1.55], ambient: [0.36, 0.48, 0.7], zenith: [0.1, 0.28, 0.74], horizon: [0.6, 0.76, 0.96], sunward: [0.98, 0.98, 0.98] },
  { elevation: 60, lightColour: [1.85, 1.72, 1.5], ambient: [0.38, 0.5, 0.7], zenith: [0.09, 0.27, 0.76], horizon: [0.6, 0.77, 1], sunward: [0.76, 0.87, 1.02] },
];

/** A day in late April at 40 degrees north: the sun is up from 5:20 to 18:40. */
const latitude = MathUtils.degToRad(40);
const declination = MathUtils.degToRad(12);
const toMoon = new Vector3(0.55, -0.5, 0.67).normalize();
/** Shadows grow no longer than those of a sun this high, as a sine. */
const lowestLight = 0.09;

export function setDaylight(uniforms: Uniforms, hour: number): void {
  const angle = ((hour - 12) * Math.PI) / 12;
  const sun = uniforms.toSun.value.set(
    -Math.cos(declination) * Math.sin(angle),
    Math.cos(latitude) * Math.sin(declination) - Math.sin(latitude) * Math.cos(declination) * Math.cos(angle),
    Math.sin(latitude) * Math.sin(declination) + Math.cos(latitude) * Math.cos(declination) * Math.cos(angle),
  );
  const elevation = MathUtils.radToDeg(Math.asin(sun.z));
  if (elevation < handover) uniforms.toLight.value.copy(toMoon);
  else uniforms.toLight.value.set(sun.x, sun.y, Math.max(sun.z, lowestLight)).normalize();
  uniforms.night.value = 1 - MathUtils.smoothstep(elevation, -6, 5);

  const below = airs.filter((air) => air.elevation <= elevation).at(-1) ?? (airs[0] as Air);
  const above = airs.find((air) => air.elevation > elevation) ?? below;
  const share = MathUtils.inverseLerp(below.elevation, above.elevation, elevation);
  for (const name of ["lightColour", "ambient", "zenith", "horizon", "sunward"] as const) {
    uniforms[name].value.fromArray(
      below[name].map((low, i) => MathUtils.lerp(low, above[name][i] as number, share)),
    );
  }
}
