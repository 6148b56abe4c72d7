// The crown of the landmark: a stepped spire on a tower, or a belfry in a town that has none.
import { Vector2, Vector3 } from "three";
import { at, type Polygons } from "../../shapes";
import type { Finish, Model } from "../render/model";
import { pointsOf } from "../render/vertices";

/** From one share of the roof's outline to another, over a height that is a multiple of the roof's width. */
interface Stage extends Finish {
  readonly from: number;
  readonly to: number;
  readonly height: number;
}

const [steel, lantern] = [
  { colour: 0xaab2ba, glow: 0.7 },
  { colour: 0x8c6c38, glow: 14 },
];
const [stone, copper] = [
  { colour: 0xd8c8a4, glow: 0.7 },
  { colour: 0x5fa08c, glow: 0.3 },
];

// biome-ignore format: a table
const spire: readonly Stage[] = [
  { from: 0.92, to: 0.92, height: 0.1, ...lantern }, { from: 0.96, to: 0.8, height: 0.3, ...steel },
  { from: 0.7, to: 0.7, height: 0.1, ...lantern }, { from: 0.74, to: 0.56, height: 0.32, ...steel },
  { from: 0.46, to: 0.46, height: 0.1, ...lantern }, { from: 0.5, to: 0.3, height: 0.36, ...steel },
  { from: 0.22, to: 0.22, height: 0.1, ...lantern }, { from: 0.25, to: 0.06, height: 0.5, ...steel },
  { from: 0.05, to: 0.015, height: 1.1, ...steel }, { from: 0.04, to: 0.04, height: 0.05, colour: 0xff2010, glow: 60 },
];

// biome-ignore format: a table
const belfry: readonly Stage[] = [
  { from: 0.8, to: 0.78, height: 1.5, ...stone }, { from: 0.88, to: 0.88, height: 0.08, ...stone },
  { from: 0.62, to: 0.62, height: 0.42, colour: 0x6a4c2c, glow: 12 }, { from: 0.84, to: 0.84, height: 0.1, ...stone },
  { from: 0.8, to: 0.42, height: 0.35, ...copper }, { from: 0.42, to: 0.02, height: 1.5, ...copper },
];

const leastTower = 45; // m

/** Adds it to a model whose tags are moments. The roof is `plan` of `plans`, at the height `z`. */
export function addCrown(
  model: Model,
  plans: Polygons,
  plan: number,
  z: number,
  height: number,
  moment: number,
): void {
  const isTower = height >= leastTower;
  const { middle, width, heading } = widestSquare(plans, plan, isTower ? 34 : 12);
  const ring = (share: number, level: number) =>
    [1, 3, 5, 7].map((eighth) => {
      const [angle, radius] = [heading + (eighth * Math.PI) / 4, share * width * Math.SQRT1_2];
      return new Vector3(middle.x + radius * Math.cos(angle), middle.y + radius * Math.sin(angle), level);
    });
  let level = z;
  for (const stage of isTower ? spire : belfry) {
    const top = ring(stage.to, level + stage.height * width);
    model.loft(ring(stage.from, level), top, { ...stage, tag: moment });
    model.face(top, { ...stage, tag: moment });
    level += stage.height * width;
  }
}

/** About the largest square on a roof, which may be an L or a ring, and no wider than `most`. */
function widestSquare(plans: Polygons, plan: number, most: number) {
  const sides = plans.rings(plan).flatMap((ring) =>
    pointsOf(ring).map((from, i, all) => ({
      from,
      run: (all[(i + 1) % all.length] as Vector2).clone().sub(from),
    })),
  );
  const clearance = (p: Vector2) =>
    sides.reduce((least, { from, run }) => {
      const share = Math.min(Math.max(p.clone().sub(from).dot(run) / run.lengthSq(), 0), 1);
      return Math.min(least, from.clone().addScaledVector(run, share).distanceTo(p));
    }, most / 2);
  const box = (i: number) => at(plans.boxes, 4 * plan + i);
  let middle = new Vector2(plans.x(plan), plans.y(plan));
  let best = plans.contains(plan, middle.x, middle.y) ? clearance(middle) : 0;
  for (let i = 0; i < 400; i++) {
    const p = new Vector2(box(0) + ((i % 20) / 20) * (box(2) - box(0)), box(1) + (i / 400) * (box(3) - box(1)));
    if (plans.contains(plan, p.x, p.y) && clearance(p) > 1.1 * best) [middle, best] = [p, clearance(p)];
  }
  const longest = sides.reduce((a, b) => (b.run.length() > a.run.length() ? b : a));
  return { middle, width: 2 * best, heading: longest.run.angle() };
}
