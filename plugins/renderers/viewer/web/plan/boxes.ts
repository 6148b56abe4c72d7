// Finds the things whose boxes meet a part of the map.
import { at, clamp } from "../shapes";

export interface Box {
  readonly west: number;
  readonly south: number;
  readonly east: number;
  readonly north: number;
}

export function around(x: number, y: number, across: number, up = across): Box {
  return { west: x - across, south: y - up, east: x + across, north: y + up };
}

export function grown({ west, south, east, north }: Box, by: number): Box {
  return { west: west - by, south: south - by, east: east + by, north: north + by };
}

/** West, south, east and north of each thing in turn. */
export function boxesOf(
  count: number,
  box: (id: number) => readonly [number, number, number, number],
): Float32Array {
  const boxes = new Float32Array(4 * count);
  for (let id = 0; id < count; id++) boxes.set(box(id), 4 * id);
  return boxes;
}

const perCell = 12;

/** A uniform grid over the map, in which each cell lists the boxes that meet it. */
export class BoxIndex {
  private readonly side: number;
  /** Cell i has the ids from `ids[first[i]]` up to `ids[first[i + 1]]`. */
  private readonly first: Uint32Array;
  private readonly ids: Uint32Array;
  /** The last search that met each id, so that a search gives it once. */
  private readonly met: Uint32Array;
  private searches = 0;

  constructor(
    private readonly boxes: Float32Array,
    private readonly map: { readonly width: number; readonly height: number },
  ) {
    const count = boxes.length / 4;
    this.side = Math.max(1, Math.round(Math.sqrt(count / perCell)));
    this.met = new Uint32Array(count);
    const first = new Uint32Array(this.side ** 2 + 1);
    this.eachEntry((cell) => {
      first[cell] = at(first, cell) + 1;
    });
    for (let cell = 1; cell < first.length; cell++) first[cell] = at(first, cell) + at(first, cell - 1);
    const ids = new Uint32Array(at(first, first.length - 1));
    this.eachEntry((cell, id) => {
      first[cell] = at(first, cell) - 1;
      ids[at(first, cell)] = id;
    });
    this.first = first;
    this.ids = ids;
  }

  /** In no useful order. */
  within({ west, south, east, north }: Box): number[] {
    const { boxes, first, ids, met } = this;
    const search = ++this.searches;
    const found: number[] = [];
    for (let row = this.row(south); row <= this.row(north); row++) {
      const end = at(first, row * this.side + this.column(east) + 1);
      for (let i = at(first, row * this.side + this.column(west)); i < end; i++) {
        const id = at(ids, i);
        if (met[id] === search) continue;
        met[id] = search;
        const apart =
          at(boxes, 4 * id) > east ||
          at(boxes, 4 * id + 1) > north ||
          at(boxes, 4 * id + 2) < west ||
          at(boxes, 4 * id + 3) < south;
        if (!apart) found.push(id);
      }
    }
    return found;
  }

  private eachEntry(visit: (cell: number, id: number) => void): void {
    const { boxes } = this;
    for (let i = 0; i < boxes.length; i += 4) {
      const [left, right] = [this.column(at(boxes, i)), this.column(at(boxes, i + 2))];
      for (let row = this.row(at(boxes, i + 1)); row <= this.row(at(boxes, i + 3)); row++) {
        for (let column = left; column <= right; column++) visit(row * this.side + column, i / 4);
      }
    }
  }

  private column(x: number): number {
    return clamp(Math.floor((x / this.map.width + 0.5) * this.side), 0, this.side - 1);
  }

  private row(y: number): number {
    return clamp(Math.floor((y / this.map.height + 0.5) * this.side), 0, this.side - 1);
  }
}
