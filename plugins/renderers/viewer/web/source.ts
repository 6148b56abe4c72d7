// Where a city on the page came from. It is all plain JSON, so that a pinned city can be stored.
import type { City } from "./city";
import { type CityDocument, decode } from "./decode";
import type { Fields } from "./values";

/** What `cardo serve` grew a city from. Both forms have every stage as a list. */
export interface GrownConfig {
  /** "" for the served file. */
  readonly preset: string;
  /** What differs from the defaults. */
  readonly draft: Fields;
  /** With every default worked out. */
  readonly resolved: Fields;
  readonly yaml: string;
  readonly digest: string;
}

export interface Source {
  readonly document: CityDocument;
  /** The name of the file, if the user chose one. */
  readonly file?: string;
  readonly config?: GrownConfig;
}

export interface ShownCity extends City {
  readonly source: Source;
}

export const cityFrom = (source: Source): ShownCity => ({ ...decode(source.document), source });
