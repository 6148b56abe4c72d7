// Smooth noise that repeats. Shaders paint with it and trees are planted by it, so the two agree.
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RepeatWrapping } from "three";
import { at, clamp, mix } from "../../shapes";
import type { Random } from "../random";

const size = 256;
const channels = 4;
/** Cells across the texture, and their weight. */
const octaves = [
  [8, 0.62],
  [16, 0.32],
  [32, 0.17],
  [64, 0.09],
] as const;

export class Noise {
  private readonly bytes: Uint8Array;

  constructor(random: Random) {
    const sums = new Float32Array(size * size * channels).fill(0.5);
    for (const [cells, weight] of octaves) {
      const lattice = Float32Array.from({ length: cells * cells * channels }, () => random.uniform(-0.5, 0.5));
      const corner = (x: number, y: number, channel: number) =>
        at(lattice, ((y % cells) * cells + (x % cells)) * channels + channel);
      for (let texel = 0; texel < size * size; texel++) {
        const [x, y] = [((texel % size) * cells) / size, (Math.floor(texel / size) * cells) / size];
        const [west, south] = [Math.floor(x), Math.floor(y)];
        const [across, up] = [MathUtils.smoothstep(x - west, 0, 1), MathUtils.smoothstep(y - south, 0, 1)];
        for (let channel = 0; channel < channels; channel++) {
          const low = mix(corner(west, south, channel), corner(west + 1, south, channel), across);
          const high = mix(corner(west, south + 1, channel), corner(west + 1, south + 1, channel), across);
          sums[texel * channels + channel] = at(sums, texel * channels + channel) + weight * mix(low, high, up);
        }
      }
    }
    this.bytes = new Uint8Array(sums.map((sum) => clamp(256 * sum, 0, 255)));
  }

  /** The first of the fields that `noise` gives in a shader, at the nearest texel. */
  at(x: number, y: number, featureSize: number): number {
    const texel = (value: number) => Math.floor((value / (8 * featureSize)) * size) & (size - 1);
    return at(this.bytes, (texel(y) * size + texel(x)) * channels) / 255;
  }

  texture(): DataTexture {
    return Object.assign(new DataTexture(this.bytes, size, size), {
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
      magFilter: LinearFilter,
      minFilter: LinearMipmapLinearFilter,
      generateMipmaps: true,
      needsUpdate: true,
    });
  }
}
