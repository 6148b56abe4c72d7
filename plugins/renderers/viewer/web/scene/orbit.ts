// The camera, which circles a point of the ground.
import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { clamp } from "../shapes";
import type { Camera } from "../view";
import type { Land } from "./land/land";

const fieldOfView = 38; // degrees, from top to bottom
const mostTilt = MathUtils.degToRad(88);
/** Metres from the eye to the point that it circles, and to the ground below it. */
const [leastRange, leastAltitude] = [25, 4];
const zoomKeys: Readonly<Record<string, number>> = { "+": 0.8, "=": 0.8, "-": 1.25, _: 1.25 };

export class Orbit {
  readonly camera = new PerspectiveCamera(fieldOfView);
  private readonly controls: OrbitControls;
  private land: Land | null = null;
  /** In CSS pixels. */
  private height = 1;
  private wanted: Required<Camera> = { x: 0, y: 0, pixel: 1, orbit: { bearing: -0.45, tilt: 1.05 } };

  constructor(canvas: HTMLCanvasElement, moved: () => void) {
    this.camera.up.set(0, 0, 1);
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), {
      screenSpacePanning: false,
      zoomToCursor: true,
      zoomSpeed: 2.5,
      rotateSpeed: 0.5,
      keyPanSpeed: 60,
      keyRotateSpeed: 12,
      minDistance: leastRange,
      maxPolarAngle: mostTilt,
    });
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener("change", () => {
      this.set(this.reached());
      moved();
    });
    canvas.addEventListener("keydown", (event) => {
      const factor = zoomKeys[event.key];
      if (!factor || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.controls.dollyIn(factor);
    });
  }

  get target(): Vector3 {
    return this.controls.target;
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
    this.controls.maxDistance = land.radius / 2;
    this.controls.maxTargetRadius = land.radius / 3;
    this.place();
  }

  setSize(width: number, height: number): void {
    this.camera.aspect = width / height;
    this.height = height;
    this.place();
  }

  dispose(): void {
    this.controls.dispose();
  }

  /** The distance (m) at which a CSS pixel spans a metre. */
  private get focalLength(): number {
    return this.height / (2 * Math.tan(MathUtils.degToRad(fieldOfView / 2)));
  }

  /** Where the controls have left the camera. */
  private reached(): Camera {
    const { controls, target } = this;
    return {
      x: target.x,
      y: target.y,
      pixel: controls.getDistance() / this.focalLength,
      orbit: { bearing: -controls.getAzimuthalAngle(), tilt: controls.getPolarAngle() },
    };
  }

  private place(): void {
    const { camera, land, target, controls } = this;
    if (!land) return;
    const { x, y, pixel, orbit } = this.wanted;
    const range = clamp(pixel * this.focalLength, leastRange, controls.maxDistance);
    // Straight down, a bearing would be lost.
    const tilt = clamp(orbit.tilt, 1e-3, mostTilt);
    target.set(x, y, 0).clampLength(0, controls.maxTargetRadius).setZ(land.height(target.x, target.y));
    const back = new Vector3(
      -Math.sin(orbit.bearing) * Math.sin(tilt),
      -Math.cos(orbit.bearing) * Math.sin(tilt),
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
