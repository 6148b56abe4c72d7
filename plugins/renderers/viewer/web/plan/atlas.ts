// What the plan works out about a city once, and only when it is first needed.
import type { City } from "../city";
import { perCity } from "../progress";
import { at } from "../shapes";
import { around, BoxIndex, boxesOf } from "./boxes";
import { cast, lean } from "./oblique";

export const blockIndex = perCity(({ blocks, map }) => new BoxIndex(blocks.shape.boxes, map));
export const lotIndex = perCity(({ lots, map }) => new BoxIndex(lots.shape.boxes, map));
export const waterIndex = perCity(({ water, map }) => new BoxIndex(water.shape.boxes, map));

export const roadWidth = ({ edges, roadClasses }: City, id: number): number =>
  roadClasses[at(edges.roadClass, id)]?.width ?? 0;

export const edgeIndex = perCity((city) => {
  const { edges, nodes } = city;
  const boxes = boxesOf(edges.count, (id) => {
    const [u, v] = [at(edges.u, id), at(edges.v, id)];
    const [ux, uy, vx, vy] = [at(nodes.x, u), at(nodes.y, u), at(nodes.x, v), at(nodes.y, v)];
    const reach = roadWidth(city, id);
    return [
      Math.min(ux, vx) - reach,
      Math.min(uy, vy) - reach,
      Math.max(ux, vx) + reach,
      Math.max(uy, vy) + reach,
    ];
  });
  return new BoxIndex(boxes, city.map);
});

/** Each box holds the building and its shadow at full extrusion. */
export const buildingIndex = perCity(({ buildings, roofs, map }) => {
  const ridge = roofs.rise.reduce((most, rise) => Math.max(most, rise), 4);
  const boxes = buildings.footprint.boxes.slice();
  for (let id = 0; id < buildings.count; id++) {
    const height = at(buildings.height, id) + ridge;
    boxes[4 * id + 1] = at(boxes, 4 * id + 1) + cast.y * height;
    boxes[4 * id + 2] = at(boxes, 4 * id + 2) + cast.x * height;
    boxes[4 * id + 3] = at(boxes, 4 * id + 3) + lean.y * height;
  }
  return new BoxIndex(boxes, map);
});

/** How many roads meet at each node. */
export const degrees = perCity(({ edges, nodes }) => {
  const counts = new Uint8Array(nodes.count);
  for (const ends of [edges.u, edges.v]) for (const node of ends) counts[node] = at(counts, node) + 1;
  return counts;
});

/** The pieces of the waters' borders that have land on one side, as x and y of both ends. */
export const shores = perCity((city) => {
  const { shape } = city.water;
  const pieces: [number, number, number, number][] = [];
  const isLand = (x: number, y: number, own: number) =>
    Math.abs(x) < city.map.width / 2 &&
    Math.abs(y) < city.map.height / 2 &&
    waterIndex(city)
      .within(around(x, y, 0))
      .every((id) => id === own || !shape.contains(id, x, y));
  for (let id = 0; id < shape.count; id++) {
    for (const ring of shape.rings(id)) {
      for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
        const [ax, ay, bx, by] = [at(ring, j), at(ring, j + 1), at(ring, i), at(ring, i + 1)];
        const step = 0.5 / (Math.hypot(bx - ax, by - ay) || 1); // half a metre to the right, which is outside
        if (isLand((ax + bx) / 2 + (by - ay) * step, (ay + by) / 2 - (bx - ax) * step, id))
          pieces.push([ax, ay, bx, by]);
      }
    }
  }
  const boxes = boxesOf(pieces.length, (id) => {
    const [ax, ay, bx, by] = pieces[id] ?? [0, 0, 0, 0];
    return [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)];
  });
  return { pieces, index: new BoxIndex(boxes, city.map) };
});
