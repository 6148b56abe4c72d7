// The config that the controls edit. It holds only what differs from the defaults, so that a parameter that
// follows from the map keeps doing so.
import type { Config, Fields, Param, Plugin, Setup, Value } from "./server";

export function fieldsOf(value: Value | undefined): Fields {
  return typeof value === "object" && !Array.isArray(value) ? value : {};
}

export function itemsOf(value: Value | undefined): Value[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

/** A stage in any of its forms, as a list of maps with `use`. */
function usesOf(stage: Value | undefined): Fields[] {
  return itemsOf(stage).map((use) => (typeof use === "string" ? { use } : fieldsOf(use)));
}

export function findPlugin(setup: Setup, kind: string, name: Value | undefined): Plugin | undefined {
  return setup.plugins.find((plugin) => plugin.kind === kind && plugin.name === name);
}

/** With every stage as a list. */
export function normalised(setup: Setup, resolved: Fields): Fields {
  return { ...resolved, ...Object.fromEntries(setup.stages.map(({ key }) => [key, usesOf(resolved[key])])) };
}

function dropDefaults(params: readonly Param[], resolved: Fields, written: Fields): void {
  for (const { name, auto, fields, default: fallback } of params) {
    const isDefault = auto ? (written[name] ?? "auto") === "auto" : `${resolved[name]}` === `${fallback}`;
    if (isDefault) delete resolved[name];
    if (!fields) continue;
    itemsOf(resolved[name]).forEach((record, i) => {
      dropDefaults(fields, fieldsOf(record), fieldsOf(itemsOf(written[name])[i]));
    });
  }
}

export function draftOf(setup: Setup, config: Config): Fields {
  const draft = normalised(setup, structuredClone(config.resolved));
  delete draft.plugin_path;
  for (const { key } of setup.stages) {
    const written = usesOf(fieldsOf(config.written)[key]);
    usesOf(draft[key]).forEach((use, i) => {
      dropDefaults(findPlugin(setup, key, use.use)?.params ?? [], use, written[i] ?? {});
    });
  }
  return draft;
}

/** What a key such as "roads.0.regularity" leads to. */
export function valueAt(config: Fields, key: string): Value | undefined {
  const step = (value: Value | undefined, part: string) =>
    Array.isArray(value) ? value[Number(part)] : fieldsOf(value)[part];
  return key.split(".").reduce<Value | undefined>(step, config);
}
