// One map of the depth seen from the sun.
import {
  Box3,
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  OrthographicCamera,
  RedFormat,
  Vector3,
  WebGLRenderTarget,
} from "three";

/** A disc of the map. */
export interface Patch {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

const clipToTexture = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

export class ShadowMap {
  readonly camera = new OrthographicCamera();
  readonly target = new WebGLRenderTarget(1, 1, { format: RedFormat, depthTexture: new DepthTexture(1, 1) });

  constructor() {
    const filtered = { compareFunction: LessEqualCompare, minFilter: LinearFilter, magFilter: LinearFilter };
    Object.assign(this.target.depthTexture as DepthTexture, filtered);
    this.camera.up.set(0, 0, 1);
  }

  /** Covers `patch` at all the heights of `bounds`, and sets `toMap` to take a point to its place in the map. */
  aim(toLight: Vector3, patch: Patch, bounds: Box3, toMap: Matrix4): void {
    const { camera } = this;
    camera.lookAt(toLight.clone().negate());
    camera.updateMatrixWorld();
    const [low, high] = [bounds.min.z, bounds.max.z].map((z) =>
      new Vector3(patch.x, patch.y, z).applyMatrix4(camera.matrixWorldInverse),
    ) as [Vector3, Vector3];
    const seen = new Box3()
      .setFromPoints([low, high])
      .expandByVector(new Vector3(patch.radius, patch.radius * toLight.z, 2 * patch.radius));
    // On whole texels, so that the edges of shadows keep still as the patch moves.
    const texel = seen.getSize(new Vector3()).divideScalar(this.target.width);
    seen.translate(new Vector3(-(seen.min.x % texel.x), -(seen.min.y % texel.y), 0));
    const longestShadow = (bounds.max.z - bounds.min.z) / toLight.z;
    camera.left = seen.min.x;
    camera.right = seen.max.x;
    camera.bottom = seen.min.y;
    camera.top = seen.max.y;
    camera.near = -seen.max.z - longestShadow;
    camera.far = -seen.min.z + longestShadow;
    camera.updateProjectionMatrix();
    toMap.multiplyMatrices(clipToTexture, camera.projectionMatrix).multiply(camera.matrixWorldInverse);
  }
}
