// What tells the two cities of a comparison apart.
import { number, quantity } from "#web/format";
import type { City } from "./city";
import { progressOf } from "./progress";
import type { GrownConfig, ShownCity } from "./source";
import type { Role } from "./store";
import { isFields, itemsOf, keysOf, partOf, pluginNames, same, type Value } from "./values";

export interface Difference extends Readonly<Record<Role, string>> {
  readonly name: string;
}

/** Something of the pinned city, and the same of the current one. */
type Both<Thing> = readonly [pinned: Thing, city: Thing];
type Values = Both<Value | undefined>;

const longestText = 24;

/** Long texts are cut down to the place where they part. */
function excerpts(name: string, [a, b]: Both<string>): Difference {
  let parting = 0;
  while (parting < a.length && a[parting] === b[parting]) parting++;
  const from = Math.max(a.length, b.length) > longestText ? Math.max(0, parting - longestText / 3) : 0;
  const cut = (text: string) =>
    (from > 0 ? "…" : "") +
    text.slice(from, from + longestText).replaceAll("\n", " ") +
    (text.length > from + longestText ? "…" : "");
  return { name, pinned: cut(a) || '""', city: cut(b) || '""' };
}

function spelt(value: Value | undefined): string {
  if (typeof value !== "object") return value ?? "none";
  if (Array.isArray(value)) return `[${value.map(spelt).join(", ")}]`;
  return `{${Object.entries(value)
    .map(([key, part]) => `${key}: ${spelt(part)}`)
    .join(", ")}}`;
}

const parts = ([a, b]: Values, key: string): Values => [partOf(a, key), partOf(b, key)];

/** Names are as for `--set`. */
function inValues(name: string, values: Values): Difference[] {
  const [a, b] = values;
  if (same(a, b)) return [];
  const alike = (isFields(a) && isFields(b)) || [a, b].every((it) => Array.isArray(it) && isFields(it[0]));
  if (!alike) return [excerpts(name, [spelt(a), spelt(b)])];
  return keysOf(a, b).flatMap((key) => inValues(`${name}.${key}`, parts(values, key)));
}

/** A parameter that was left to follow the map is no difference of its own. */
function inStage(stage: string, resolved: Values, drafts: Values): Difference[] {
  const [pinned, city] = [pluginNames(resolved[0]), pluginNames(resolved[1])];
  if (pinned !== city) return [{ name: stage, pinned, city }];
  return itemsOf(resolved[0]).flatMap((_, index, uses) => {
    const [use, drafted] = [parts(resolved, `${index}`), parts(drafts, `${index}`)];
    const prefix = uses.length > 1 ? `${stage}.${index}` : stage;
    return keysOf(...drafted).flatMap((key) => inValues(`${prefix}.${key}`, parts(use, key)));
  });
}

function inConfigs(a: GrownConfig, b: GrownConfig): Difference[] {
  return keysOf(a.draft, b.draft).flatMap((key) => {
    const resolved = parts([a.resolved, b.resolved], key);
    return Array.isArray(resolved[0])
      ? inStage(key, resolved, parts([a.draft, b.draft], key))
      : inValues(key, resolved);
  });
}

/** What a city shows of itself, when its config is unknown or explains nothing. */
const traits: Readonly<Record<string, (city: City) => string>> = {
  name: ({ name }) => name,
  seed: ({ seed }) => seed,
  map: ({ map }) => `${number(map.width / 1000)} × ${number(map.height / 1000)} km`,
  roads: (city) => quantity(progressOf(city).roads.at(1), "m"),
  lots: ({ lots }) => number(lots.count),
  buildings: ({ buildings }) => number(buildings.count),
  tallest: ({ buildings }) =>
    quantity(
      buildings.height.reduce((a, b) => Math.max(a, b), 0),
      "m",
    ),
};

export function differences(pinned: ShownCity, city: ShownCity): Difference[] {
  const [a, b] = [pinned.source.config, city.source.config];
  const inConfig = a && b ? inConfigs(a, b) : [];
  if (inConfig.length > 0) return inConfig;
  const all = Object.entries(traits).map(([name, of]) => ({ name, pinned: of(pinned), city: of(city) }));
  // One config gives another city once a plugin has been rebuilt.
  if (a && b) all.push({ name: "digest", pinned: a.digest.slice(0, 8), city: b.digest.slice(0, 8) });
  return all.filter((it) => it.pinned !== it.city);
}

const mostInCaption = 3;

/** A city's name and seed, and then how it differs from the other. */
export function caption(cities: Readonly<Record<Role, ShownCity>>, role: Role): [string, string] {
  const { name, seed, source } = cities[role];
  const found = differences(cities.pinned, cities.city);
  const listed = found.filter((it) => it.name !== "name" && it.name !== "seed");
  const said = listed.slice(0, mostInCaption).map((it) => `${it.name} ${it[role]}`);
  if (listed.length > said.length) said.push(`${listed.length - said.length}\u00a0more`);
  if (found.length === 0 && cities.pinned.source.config && cities.city.source.config)
    said.push("the same city");
  return [`${name}, seed ${seed}${source.file ? `, from ${source.file}` : ""}`, said.join(" · ")];
}
