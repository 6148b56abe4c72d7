// The camera, which circles a point of the ground.
import { MathUtils, PerspectiveCamera, Vector2, Vector3 } from "three";
import { listen, type Spot } from "#web/gestures";
import { firstOrbit } from "../framing";
import { clamp } from "../shapes";
import type { Camera } from "../view";
import type { Land } from "./land/land";

const fieldOfView = 38; // degrees, from top to bottom
/** Straight down, a bearing would be lost. */
const [leastTilt, mostTilt] = [1e-3, MathUtils.degToRad(88)];
/** Metres from the eye to the point that it circles, and to the ground below it. */
const [leastRange, leastAltitude] = [25, 4];
/** Near the horizon a pixel spans miles, so gestures take the ground to be at most this many ranges away. */
const farthestGrip = 3;

export class Orbit {
  readonly camera = new PerspectiveCamera(fieldOfView);
  readonly target = new Vector3();
  private readonly life = new AbortController();
  private land: Land | null = null;
  /** In CSS pixels. */
  private height = 1;
  private wanted: Required<Camera> = { x: 0, y: 0, pixel: 1, orbit: firstOrbit };

  constructor(
    canvas: HTMLCanvasElement,
    private readonly moved: () => void,
    choose: (spot: Spot) => void,
  ) {
    this.camera.up.set(0, 0, 1);
    listen(
      canvas,
      { carry: (...move) => this.carry(...move), turn: (dx, dy) => this.turn(dx, dy), choose },
      { signal: this.life.signal },
    );
  }

  get(): Camera {
    return this.wanted;
  }

  set({ x, y, pixel, orbit = this.wanted.orbit }: Camera): void {
    this.wanted = { x, y, pixel, orbit };
    this.place();
  }

  standOn(land: Land): void {
    this.land = land;
    this.place();
  }

  setSize(width: number, height: number): void {
    this.camera.aspect = width / height;
    this.height = height;
    this.place();
  }

  dispose(): void {
    this.life.abort();
  }

  /** The distance (m) at which a CSS pixel spans a metre. */
  private get focalLength(): number {
    return this.height / (2 * Math.tan(MathUtils.degToRad(fieldOfView / 2)));
  }

  /** The nearest camera that the land allows. */
  private confined({ x, y, pixel, orbit }: Required<Camera>): Required<Camera> {
    const radius = this.land?.radius ?? Infinity;
    const centre = new Vector2(x, y).clampLength(0, radius / 3);
    const bearing = MathUtils.euclideanModulo(orbit.bearing + Math.PI, 2 * Math.PI) - Math.PI;
    return {
      x: centre.x,
      y: centre.y,
      pixel: clamp(pixel, leastRange / this.focalLength, radius / 2 / this.focalLength),
      orbit: { bearing, tilt: clamp(orbit.tilt, leastTilt, mostTilt) },
    };
  }

  /** The way (m) over level ground from what is seen at one spot to what is seen at another. */
  private span(from: Spot, to: Spot, { pixel, orbit }: Required<Camera>): Vector2 {
    const slope = Math.tan(orbit.tilt) / this.focalLength;
    const depth = (spot: Spot) => 1 / Math.max(1 + spot.y * slope, 1 / farthestGrip);
    const foreshortening = Math.max(Math.cos(orbit.tilt), 1 / farthestGrip);
    const ahead = ((from.y - to.y) * Math.min(depth(from) * depth(to), farthestGrip)) / foreshortening;
    const across = to.x * depth(to) - from.x * depth(from);
    return new Vector2(across, ahead).multiplyScalar(pixel).rotateAround(new Vector2(), -orbit.bearing);
  }

  private carry(from: Spot, to: Spot, zoom: number): void {
    const before = this.confined(this.wanted);
    const { pixel } = this.confined({ ...before, pixel: before.pixel / zoom });
    const { x, y } = this.span({ x: 0, y: 0 }, to, before)
      .multiplyScalar(1 - pixel / before.pixel)
      .sub(this.span(from, to, before));
    this.move({ ...before, x: before.x + x, y: before.y + y, pixel });
  }

  /** A drag across the view's height is half a turn. */
  private turn(dx: number, dy: number): void {
    const before = this.confined(this.wanted);
    const { bearing, tilt } = before.orbit;
    const rate = Math.PI / this.height;
    this.move({ ...before, orbit: { bearing: bearing + dx * rate, tilt: tilt - dy * rate } });
  }

  private move(to: Required<Camera>): void {
    this.set(this.confined(to));
    this.moved();
  }

  private place(): void {
    const { camera, land, target } = this;
    if (!land) return;
    const { x, y, pixel, orbit } = this.confined(this.wanted);
    const { bearing, tilt } = orbit;
    const range = pixel * this.focalLength;
    target.set(x, y, land.height(x, y));
    const back = new Vector3(
      -Math.sin(bearing) * Math.sin(tilt),
      -Math.cos(bearing) * Math.sin(tilt),
      Math.cos(tilt),
    );
    const eye = camera.position.copy(target).addScaledVector(back, range);
    eye.z = Math.max(eye.z, land.height(eye.x, eye.y) + leastAltitude);
    camera.lookAt(target);
    camera.near = Math.max(0.02 * range, 1);
    camera.far = 2 * land.radius + range;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
