// A tile map as data. The shapes are those of tiles.json: see docs/tiles.md.

export const CHOICES = {
  terrain: ["grass", "dirt", "water"],
  zone: [null, "residential", "commercial", "industrial", "park"],
  road: [null, "street", "highway"],
  building: [null, "farm", "residential", "factory", "market", "power_plant"],
  level: [null, 1, 2, 3, 4],
} as const;

export type Field = keyof typeof CHOICES;
export type Tile = { readonly [Key in Field]: (typeof CHOICES)[Key][number] };
export type Terrain = Tile["terrain"];
export type Zone = NonNullable<Tile["zone"]>;
export type Building = NonNullable<Tile["building"]>;

export const FIELDS = Object.keys(CHOICES) as Field[];

/** x counts from the left and y from the top. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** The fields that it leaves out stay as they are. */
export type Edit = Spot & Partial<Tile>;

const USUAL_PROPS = { trees: 0.3, cars: 0.35, streetlights: 0.3, bushes: 0.25, rocks: 0.08 };
export type Props = Readonly<typeof USUAL_PROPS>;

export interface MapData {
  readonly format?: number;
  readonly name?: string;
  readonly seed?: number;
  readonly width: number;
  readonly height: number;
  readonly tile_size?: number;
  readonly props?: Partial<Props>;
  readonly tiles?: readonly Edit[];
}

const FORMAT = 1;
const LONGEST_SIDE = 512;
export const BARE: Tile = Object.freeze({
  terrain: "grass",
  zone: null,
  road: null,
  building: null,
  level: null,
});

export const differences = (a: Tile, b: Tile) => FIELDS.filter((field) => a[field] !== b[field]);

function within(name: string, value: number, low: number, high: number): number {
  if (Number.isInteger(value) && value >= low && value <= high) return value;
  throw new RangeError(`${name} is ${JSON.stringify(value)}; expected a whole number from ${low} to ${high}`);
}

/** By the same rules as the server's. */
function edited(before: Tile, { x, y, ...fields }: Edit): Tile {
  const refusal = (reason: string) => new RangeError(`tile (${x}, ${y}): ${reason}`);
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  for (const [key, value] of given) {
    if (!Object.hasOwn(CHOICES, key)) throw refusal(`unknown key "${key}"`);
    const choices: readonly unknown[] = CHOICES[key as Field];
    if (!choices.includes(value)) {
      throw refusal(`${key} is ${JSON.stringify(value)}; expected one of ${JSON.stringify(choices)}`);
    }
  }
  const tile: Tile = { ...before, ...Object.fromEntries(given) };
  if (!tile.building && fields.level) throw refusal("a level needs a building");
  if (tile.building && tile.road) throw refusal("a building cannot stand on a road");
  if (tile.building && tile.terrain === "water") throw refusal("a building cannot stand on water");
  return Object.freeze({ ...tile, level: tile.building ? (tile.level ?? 1) : null });
}

export interface Change extends Spot {
  readonly before: Tile;
  readonly after: Tile;
}

export class TileMap {
  readonly name: string;
  readonly seed: number;
  readonly width: number;
  readonly height: number;
  readonly tileSize: number;
  readonly props: Props;
  readonly #tiles: Tile[];

  /** Throws a RangeError that names what is wrong with `data`. */
  constructor(data: MapData) {
    if ((data.format ?? FORMAT) !== FORMAT) {
      throw new RangeError(`the map has format ${data.format}; this script reads format ${FORMAT}`);
    }
    this.name = data.name ?? "";
    this.seed = within("seed", data.seed ?? 0, 0, 2 ** 32 - 1);
    this.width = within("width", data.width, 1, LONGEST_SIDE);
    this.height = within("height", data.height, 1, LONGEST_SIDE);
    this.tileSize = within("tile_size", data.tile_size ?? 64, 16, 256);
    this.props = { ...USUAL_PROPS, ...data.props };
    this.#tiles = new Array<Tile>(this.width * this.height).fill(BARE);
    this.apply(data.tiles ?? []);
  }

  /** Undefined off the map. */
  at(x: number, y: number): Tile | undefined {
    return x >= 0 && x < this.width ? this.#tiles[y * this.width + x] : undefined;
  }

  /** Makes all the edits, or throws and makes none. Gives the tiles that are now different. */
  apply(edits: readonly Edit[]): Change[] {
    const changes = new Map<number, Change>();
    for (const edit of edits) {
      const x = within("x", edit.x, 0, this.width - 1);
      const y = within("y", edit.y, 0, this.height - 1);
      const index = y * this.width + x;
      const before = this.#tiles[index] ?? BARE;
      changes.set(index, { x, y, before, after: edited(changes.get(index)?.after ?? before, edit) });
    }
    for (const [index, { after }] of changes) this.#tiles[index] = after;
    return [...changes.values()].filter(({ before, after }) => differences(before, after).length > 0);
  }
}

export type MapReader = Omit<TileMap, "apply">;
