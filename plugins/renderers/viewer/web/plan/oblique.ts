// The oblique projection: a point at the height z is drawn z * extrusion * `lean` from its place on the ground.
import { type City, heightOfFloors } from "../city";
import { at, mix, type Polygons } from "../shapes";

/** Up and a little to the right, which shows the south and west walls. */
export const lean = { x: 0.32, y: 0.95 } as const;
/** Where a shadow falls, likewise. */
export const cast = { x: 0.9, y: -0.42 } as const;

/** A part of a building with one plan, between two heights above its base. */
export interface Prism {
  readonly plans: Polygons;
  readonly plan: number;
  readonly bottom: number;
  readonly top: number;
}

/** Lowest first, of a building that has risen to a share of its height. */
export function prisms({ buildings, tiers }: City, id: number, share: number): Prism[] {
  const risen = share * at(buildings.height, id);
  const all: Prism[] = [];
  let part = { plans: buildings.footprint, plan: id, bottom: 0, top: risen };
  for (let tier = at(buildings.firstTier, id); tier < at(buildings.firstTier, id + 1); tier++) {
    const bottom = heightOfFloors(buildings, id, at(tiers.floorsBelow, tier));
    if (bottom >= risen) break;
    all.push({ ...part, top: bottom });
    part = { plans: tiers.plan, plan: tier, bottom, top: risen };
  }
  all.push(part);
  return all;
}

/** The line between a footprint's leftmost and rightmost corners as seen along `lean`. */
interface Span {
  readonly id: number;
  left: number;
  right: number;
  leftDepth: number;
  rightDepth: number;
  readonly behind: Span[];
  placed: boolean;
}

function span(footprints: Polygons, id: number): Span {
  const it: Span = {
    id,
    left: Infinity,
    right: -Infinity,
    leftDepth: 0,
    rightDepth: 0,
    behind: [],
    placed: false,
  };
  const ring = footprints.outer(id);
  for (let i = 0; i < ring.length; i += 2) {
    const across = at(ring, i) * lean.y - at(ring, i + 1) * lean.x;
    const depth = at(ring, i) * lean.x + at(ring, i + 1) * lean.y;
    if (across < it.left) [it.left, it.leftDepth] = [across, depth];
    if (across > it.right) [it.right, it.rightDepth] = [across, depth];
  }
  return it;
}

const depthAt = (it: Span, across: number) =>
  mix(it.leftDepth, it.rightDepth, (across - it.left) / (it.right - it.left));

/**
 * Puts each building after all that it may hide, which is exact for convex footprints. Sorting by their middles
 * is not enough: a long block can be in front of a tower whose middle is nearer.
 */
export function backToFront({ footprint }: City["buildings"], ids: readonly number[]): number[] {
  const spans = ids.map((id) => span(footprint, id)).sort((a, b) => a.left - b.left);
  spans.forEach((a, i) => {
    for (let j = i + 1, b = spans[j]; b && b.left < a.right; b = spans[++j]) {
      const shared = (b.left + Math.min(a.right, b.right)) / 2;
      if (depthAt(a, shared) > depthAt(b, shared)) b.behind.push(a);
      else a.behind.push(b);
    }
  });
  const order: number[] = [];
  const place = (it: Span) => {
    if (it.placed) return;
    it.placed = true;
    for (const other of it.behind) place(other);
    order.push(it.id);
  };
  // Starting from the back keeps the recursion shallow.
  for (const it of spans.sort((a, b) => b.leftDepth - a.leftDepth)) place(it);
  return order;
}
