// All that the page shows follows from one state.
import type { City } from "./city";
import type { Camera, Settings } from "./view";

export type Mode = "plan" | "3d";

export interface State extends Settings {
  readonly city: City;
  /** Shown beside `city`, with the same camera and settings. */
  readonly pinned: City | null;
  /** The one of those two that `selection` is in. */
  readonly selectedIn: "city" | "pinned";
  readonly mode: Mode;
  readonly camera: Camera;
  readonly playing: boolean;
  /** Of the whole playback at a `pace` of 1, in seconds. */
  readonly duration: number;
  readonly notice: string | null;
}

export class Store {
  private readonly watchers: (() => void)[] = [];

  constructor(private current: State) {}

  get state(): State {
    return this.current;
  }

  set(change: Partial<State>): void {
    this.current = { ...this.current, ...change };
    for (const watcher of this.watchers) watcher();
  }

  /** Calls `react` now, and whenever one of `keys` has changed. It may call `set`. */
  watch(keys: readonly (keyof State)[], react: (state: State) => void): void {
    let seen: State | undefined;
    const watcher = () => {
      if (keys.every((key) => seen && seen[key] === this.current[key])) return;
      seen = this.current;
      react(seen);
    };
    this.watchers.push(watcher);
    watcher();
  }
}
