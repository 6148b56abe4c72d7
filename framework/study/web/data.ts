// What report.cpp writes.

/** A mean over the seeds, and half the width of its 95% interval. */
export type Estimate = readonly [mean: number | null, margin: number | null];

/** SVG paths in metres from the middle of the streets. */
export interface Sketch {
  readonly mainRoads: string;
  readonly streets: string;
  readonly water: string;
  readonly reach: number;
}

export interface Series {
  readonly x: readonly number[];
  readonly y: readonly number[];
}

export interface Pictured {
  readonly sketch?: Sketch;
  readonly series?: Readonly<Partial<Record<"bearings" | "degrees" | "edge_lengths", Series>>>;
}

export interface Variant extends Pictured {
  /** For each key, the index of its value. */
  readonly choices: readonly number[];
  /** Up to the seed's value. */
  readonly command: string;
  readonly cities: number;
  readonly measures: readonly Estimate[];
  readonly distances: readonly Estimate[];
  /** Microseconds an edge. */
  readonly cost: Estimate;
  readonly sketchSeed: string;
  readonly checks: readonly { readonly name: string; readonly passed: number; readonly failed: number }[];
}

export interface Reference extends Pictured {
  readonly name: string;
  readonly measures: readonly (number | null)[];
}

export interface Fit {
  readonly rule: string;
  readonly ground: string;
  readonly parameters: readonly Readonly<Record<"name" | "start" | "best" | "range" | "help", string>>[];
  readonly history: readonly (number | null)[];
}

export interface Report {
  readonly name: string;
  readonly version: string;
  readonly seedCount: number;
  /** The first thousand. */
  readonly seeds: readonly string[];
  readonly keys: readonly { readonly name: string; readonly values: readonly string[] }[];
  readonly measures: readonly { readonly name: string; readonly unit: string }[];
  readonly variants: readonly Variant[];
  readonly references: readonly Reference[];
  readonly mishapCount: number;
  readonly mishaps: readonly { variant: number; seed: string; status: string; reason: string }[];
  readonly fit?: Fit;
}

export const report: Report = JSON.parse(document.getElementById("report")?.textContent ?? "");

/** Those that the distance is made of. */
export const fitted = [
  "dead_end_share",
  "four_way_share",
  "median_edge_length",
  "mean_edge_length",
  "circuity",
  "orientation_order",
];

export const valueName = (key: number, choice = 0): string => report.keys[key]?.values[choice] ?? "";

/** A value that is a word or a plugin speaks for itself, and a number needs its key. */
export function titleOf({ choices }: Variant): string {
  const parts = report.keys.map(({ name }, key) => {
    const value = valueName(key, choices[key]);
    return /^([-+.\d]|true$|false$|\[\]$)/.test(value) ? `${name.replace(/^roads\./, "")} ${value}` : value;
  });
  return parts.join(", ") || (report.fit?.rule ?? report.name);
}
