// What buildings are faced with. Each is given a facade and its colours by its form, its height and the seed.
import type { Form } from "../../city";
import type { Random } from "../random";

export const materials = ["glass", "concrete", "brick", "cladding", "plaster"] as const;
export type Material = (typeof materials)[number];

/** The width of a bay (m), the share of that which is glazed, and the sill and the head as shares of a floor. */
type Glazing = readonly [bay: number, width: number, sill: number, head: number];

interface Palette {
  readonly walls: readonly number[];
  readonly panes: readonly number[];
  readonly flatRoofs: readonly number[];
  readonly glazings: readonly Glazing[];
  /** The share of its windows that are lit at night. */
  readonly awake: number;
}

const felt = [0x77756f, 0x8c8880, 0x5f5f60, 0xa29d92, 0x6e6660, 0xb9b6ae];
const darkPanes = [0x506478, 0x485868];

// biome-ignore format: a table
const palettes: Record<Material, Palette> = {
  glass: {
    walls: [0x39434d, 0x8d979e, 0x2c333b, 0xb8bec2],
    panes: [0x7fb0d8, 0x6fb4bc, 0x98b8d0, 0x5884b4, 0xa8c0c8, 0x587088, 0xb0a080],
    flatRoofs: felt,
    glazings: [[2.2, 0.92, 0.12, 1], [3, 0.84, 0, 1], [2.6, 0.95, 0.28, 1]],
    awake: 0.42,
  },
  concrete: {
    walls: [0xcfc8b8, 0xb9b4aa, 0xdedad0, 0xc4b398, 0xa39f9a, 0xd6c4a4],
    panes: [0x56748c, 0x4c6070, 0x608890],
    flatRoofs: felt,
    glazings: [[3, 0.62, 0.28, 0.82], [3.2, 0.96, 0.36, 0.82], [2.6, 0.55, 0.1, 0.94], [3.6, 0.76, 0.24, 0.86]],
    awake: 0.36,
  },
  brick: {
    walls: [0x9c5a44, 0x8a4c3c, 0xb07050, 0xb8926a, 0x7a5446, 0xa8644c],
    panes: darkPanes,
    flatRoofs: felt,
    glazings: [[2.7, 0.42, 0.28, 0.8], [3.2, 0.52, 0.26, 0.8]],
    awake: 0.33,
  },
  cladding: {
    walls: [0xa9b0b4, 0x6f8ba0, 0xc6c4b8, 0x7f9484, 0x9c6450],
    panes: darkPanes,
    flatRoofs: [0xb4b9bc, 0x939ca2, 0xcfd0cc, 0x7c8e9c, 0x96705e],
    glazings: [[5, 0.8, 0.66, 0.84]],
    awake: 0.3,
  },
  plaster: {
    walls: [0xe9e1cf, 0xe4d2ae, 0xf0ece2, 0xd9b995, 0xd3d6d2, 0xdcb8a4, 0xe6cc92],
    panes: darkPanes,
    flatRoofs: felt,
    glazings: [[3, 0.38, 0.3, 0.76], [3.4, 0.44, 0.3, 0.76]],
    awake: 0.3,
  },
};

const tiles = [0xa85a3c, 0x9a4e38, 0xb56c48, 0x84503e, 0x5c5e64, 0x6f6660, 0xa8644a];

/** The first line that fits a building gives its choices. */
const customs: readonly { form: Form; fromFloors: number; choices: readonly Material[] }[] = [
  { form: "tower", fromFloors: 24, choices: ["glass", "glass", "glass", "concrete"] },
  { form: "tower", fromFloors: 12, choices: ["glass", "glass", "concrete", "concrete", "brick"] },
  { form: "tower", fromFloors: 0, choices: ["glass", "concrete", "concrete", "brick"] },
  { form: "block", fromFloors: 6, choices: ["brick", "concrete"] },
  { form: "block", fromFloors: 0, choices: ["brick", "brick", "plaster", "plaster", "concrete"] },
  { form: "shed", fromFloors: 0, choices: ["cladding"] },
  { form: "house", fromFloors: 0, choices: ["plaster", "plaster", "plaster", "brick"] },
];

export interface Facade {
  readonly material: Material;
  readonly wall: number;
  readonly pane: number;
  readonly flatRoof: number;
  readonly tile: number;
  readonly glazing: Glazing;
  readonly awake: number;
}

export function materialFor(form: Form, floors: number, random: Random): Material {
  const custom = customs.find((it) => it.form === form && floors >= it.fromFloors);
  return custom ? random.pick(custom.choices) : "concrete";
}

export function facadeOf(material: Material, random: Random): Facade {
  const palette = palettes[material];
  return {
    material,
    wall: random.pick(palette.walls),
    pane: random.pick(palette.panes),
    flatRoof: random.pick(palette.flatRoofs),
    tile: random.pick(tiles),
    glazing: random.pick(palette.glazings),
    awake: palette.awake * random.uniform(0.25, 1.5),
  };
}
