// Gathers many shapes into one geometry, which is then one draw call.
import { BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute, ShapeUtils, Vector2 } from "three";
import type { Ring } from "../../shapes";
import { Rows } from "./rows";

export class Vertices extends Rows {
  private readonly corners: number[] = [];

  /** `layout` names the attributes of a vertex, in order, each with its number of floats. */
  constructor(private readonly layout: Readonly<Record<string, number>>) {
    super(Object.values(layout).reduce((sum, size) => sum + size));
  }

  /** Anticlockwise, as seen from outside. */
  triangle(a: number, b: number, c: number): void {
    this.corners.push(a, b, c);
  }

  quad(a: number, b: number, c: number, d: number): void {
    this.corners.push(a, b, c, a, c, d);
  }

  geometry(): BufferGeometry {
    const geometry = new BufferGeometry().setIndex(this.corners);
    const buffer = new InterleavedBuffer(this.values(), this.stride);
    let offset = 0;
    for (const [name, size] of Object.entries(this.layout)) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
      offset += size;
    }
    geometry.setDrawRange(0, this.corners.length);
    return geometry;
  }
}

export function pointsOf(ring: Ring): Vector2[] {
  const points = [];
  for (let i = 0; i < ring.length; i += 2) points.push(new Vector2(ring[i], ring[i + 1]));
  return points;
}

/** Anticlockwise triangles, as indices into the points of all the outlines in turn. The first is the outer one. */
export function triangulate([outer = [], ...holes]: Vector2[][]): [number, number, number][] {
  return ShapeUtils.triangulateShape(outer, holes) as [number, number, number][];
}
