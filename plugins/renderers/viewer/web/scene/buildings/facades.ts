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

const felt = [0x6f6e6a, 0x807d76, 0x58595c, 0x949086, 0x66605c, 0xa8a69f, 0x62666a];
const darkPanes = [0x506478, 0x485868];

// biome-ignore format: a table
const palettes: Record<Material, Palette> = {
  glass: {
    walls: [0x39434d, 0x8d979e, 0x2c333b, 0xb8bec2],
    panes: [0x8cb0cc, 0x7cacb0, 0xa4bccc, 0x6c8cac, 0xb8c8cc, 0x64788a, 0x8ca8b8, 0xb0a48c],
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
    walls: [0x925a46, 0x7c4a3c, 0xa06c50, 0xb08e68, 0x6c5044, 0x98624c, 0xa88c70],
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

const tiles = [0x98583e, 0x8a4e3a, 0xa46a4a, 0x785040, 0x5c5e64, 0x6f6660, 0x966450, 0x7c7a78];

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
