// Keeps the work on a served file in the browser. It goes by the file's whole path, since one port serves many
// files in turn. Each tab has its own, which outlives a reload, and the latest of any tab outlives the browser.
import type { Source } from "../source";
import type { Fields } from "../values";
import type { Step, Steps } from "./history";

export interface Pin {
  /** Under which the city is stored. */
  readonly id: string;
  /** From which it can be grown again. Null for a city from a file. */
  readonly step: Step | null;
}

export interface Work extends Steps {
  /** The draft of the served file, as it was last read. */
  readonly read: Fields;
  readonly pin: Pin | null;
  /** The sections that are unfolded. */
  readonly open: readonly string[];
}

const keyOf = (path: string) => `cardo work 1 ${path}`;

/** Null if there is none, or if the browser's storage is switched off. */
export function loadWork(path: string, whose: "tab" | "latest"): Work | null {
  try {
    return JSON.parse((whose === "tab" ? sessionStorage : localStorage).getItem(keyOf(path)) ?? "null");
  } catch {
    return null;
  }
}

/** Says whether the browser took it. */
export function saveWork(path: string, whose: "tab" | "latest", work: Work): boolean {
  const kept = whose === "tab" ? work : { ...work, steps: [work.steps[work.index]], index: 0 };
  try {
    (whose === "tab" ? sessionStorage : localStorage).setItem(keyOf(path), JSON.stringify(kept));
    return true;
  } catch {
    return false;
  }
}

// A pinned city is stored whole, since a plugin that has been rebuilt may not grow it again. It is too large for
// the stores above.
const cityCache = "cardo pinned cities 1";
const mostCities = 12;

export async function saveCity(id: string, source: Source): Promise<void> {
  const cache = await caches.open(cityCache);
  await cache.put(`pinned/${id}`, new Response(JSON.stringify(source)));
  for (const oldest of (await cache.keys()).slice(0, -mostCities)) await cache.delete(oldest);
}

export async function loadCity(id: string): Promise<Source | undefined> {
  return (await (await caches.open(cityCache)).match(`pinned/${id}`))?.json();
}
