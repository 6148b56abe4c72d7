// Lots and roads are painted over the ground in order, and leave its depth as it was, so that they never flicker.

/** The depth of a decal that may lie up to `slack` metres under the surface that it is painted on. */
export const decalDepth = /* glsl */ `
float decalDepth(vec3 p, float slack) {
  float range = distance(p, cameraPosition);
  float steepness = max(abs(cameraPosition.z - p.z) / range, 0.05);
  float depth = max(-(viewMatrix * vec4(p, 1)).z * (0.998 - slack / (steepness * range)), clipping.x);
  return clipping.y / (clipping.y - clipping.x) * (1.0 - clipping.x / depth);
}`;
