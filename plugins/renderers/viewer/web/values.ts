// Configs as the page holds them.

/** A part of a config. Every scalar is text, as it was typed, and the server judges it. */
export type Value = string | Value[] | Fields;
export interface Fields {
  [key: string]: Value;
}

export const isFields = (value: Value | undefined): value is Fields =>
  typeof value === "object" && !Array.isArray(value);

export const fieldsOf = (value: Value | undefined): Fields => (isFields(value) ? value : {});

export function itemsOf(value: Value | undefined): Value[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

/** A field of a map, or an item of a list. A user's key may be "constructor", so inherited ones do not count. */
export function partOf(value: Value | undefined, key: string): Value | undefined {
  return typeof value === "object" && Object.hasOwn(value, key) ? (value as Fields)[key] : undefined;
}

/** The keys of the maps among `values`, and the indexes of the lists, each once. */
export function keysOf(...values: (Value | undefined)[]): string[] {
  return [...new Set(values.flatMap((value) => (typeof value === "object" ? Object.keys(value) : [])))];
}

/** The order of a map's keys does not count. */
export function same(a: Value | undefined, b: Value | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return isFields(a) === isFields(b) && keysOf(a, b).every((key) => same(partOf(a, key), partOf(b, key)));
}

/** Of a stage in its list form. */
export const pluginNames = (stage: Value | undefined): string =>
  itemsOf(stage)
    .map((use) => fieldsOf(use).use)
    .join(", ") || "none";
